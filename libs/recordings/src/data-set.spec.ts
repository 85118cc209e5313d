import { gzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { readDataSet } from './index.js';
import { csv, folderWith, PLAIN, times, total } from './testing/files.js';

const labels = (samples) => samples.map(({ recording, capture, sitting }) => `${recording} ${capture} ${sitting}`);
const TAPS = csv('t_ms,ax,ay,az,capture', (ms) => [ms % 1500, ...total(ms), 70 - Math.floor(ms / 1500)], 3);

it('cuts whole 3 s windows, gzipped or not, and gives each recording a sitting', () => {
  const files = {
    'bo/probe/1.csv': PLAIN,
    'bo/enrol/2.csv.gz': gzipSync(PLAIN),
    'al/enrol/1.csv': PLAIN,
    'README.md': '',
  };
  const { people, kind, axes } = readDataSet(folderWith(files));
  expect([people.map(({ id }) => id), kind, axes]).toEqual([['al', 'bo'], 'open', 6]);
  expect(labels(people[1].enrol)).toEqual(['2 0 0', '2 1 0']);
  expect(labels(people[1].probe)).toEqual(['1 0 1', '1 1 1']);
});

it('leaves out flat captures and those that span under 2,900 ms, but keeps gappy ones', () => {
  const rows = csv('t_ms,ax,ay,az', (ms) => [ms, ...(ms < 3000 ? [0, 0, 9.8] : total(ms))], 12);
  const { people, flatCaptures } = readDataSet(
    folderWith({ 'al/enrol/1.csv': rows.replace(/^(4\d|89)\d\d,.*\n/gm, '') }),
  );
  expect([labels(people[0].enrol), flatCaptures]).toEqual([['1 1 0', '1 3 0'], 1]);
});

it('reads a capture column as taps', () => {
  const { kind, people } = readDataSet(folderWith({ 'al/enrol/1.csv': TAPS }));
  expect([kind, labels(people[0].enrol)]).toEqual(['tap', ['1 70 0', '1 69 0']]);
});

it('uses the gyroscope only if every recording has one', () => {
  const without = csv('t_ms,ax,ay,az', (ms) => [ms, ...total(ms)]);
  const { axes, people } = readDataSet(folderWith({ 'al/enrol/1.csv': PLAIN, 'bo/enrol/1.csv': without }));
  expect([axes, people[0].enrol[0].signal.length]).toEqual([3, 450]);
});

it.each([
  [/expected PERSON\/enrol/, { 'a.csv': PLAIN }],
  [/2.csv: either every file/, { 'al/enrol/1.csv': PLAIN, 'al/enrol/2.csv': TAPS }],
  [/look like g/, { 'al/enrol/1.csv': csv('t_ms,ax,ay,az', (ms) => [ms, ...times(total(ms), 0.102)]) }],
  [/t_ms is in milliseconds/, { 'al/enrol/1.csv': csv('t_ms,ax,ay,az', (ms) => [ms / 1000, ...total(ms)]) }],
])('refuses a data set with %s', (message, files) => {
  expect(() => readDataSet(folderWith(files))).toThrow(message);
});
