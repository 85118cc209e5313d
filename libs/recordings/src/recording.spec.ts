import { truncateSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { strToU8, zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { axis, toSignal } from '#libs/signal';
import { MAX_FILE_BYTES } from './files.js';
import { readRecordings } from './index.js';
import { csv, folderWith, PLAIN, pull, push, times, total, turn } from './testing/files.js';

const G = 9.80665;
const BEGAN = Date.UTC(2024, 4, 1, 12);

const read = (files, convention?) => readRecordings(folderWith(files), convention)[0];
const zipped = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)])));

/** Whatever the format, the service must see the made-up phone's own motion. */
function expectTheMotion({ captures }, tolerance = 1e-4) {
  expect(captures).toHaveLength(2);
  const signal = toSignal(captures[0].capture);
  for (let row = 0; row < 6; row++) {
    const errors = axis(signal, row).map((value, i) => Math.abs(value - [...total(20 * i), ...turn(20 * i)][row]));
    expect(Math.max(...errors)).toBeLessThan(tolerance);
  }
}

describe('Sensor Logger', () => {
  const logged = (at, sign = 1) =>
    csv('time,seconds_elapsed,z,y,x', (ms) => [
      `${BEGAN + 500 + ms}000000`,
      0.5 + ms / 1000,
      ...times(at(ms), sign).reverse(),
    ]);
  const exported = (metadata, sign) => ({
    'Accelerometer.csv': logged(push, sign),
    'Gravity.csv': logged(pull, sign),
    'Gyroscope.csv': logged(turn),
    'Annotation.csv': '',
    ...(metadata && { 'Metadata.csv': `version,platform,standardisation\n3,${metadata}` }),
  });

  it("adds gravity on iOS, minds its sign, and dates the captures by the file's clock", () => {
    const recording = read(exported('ios,false', -1));
    expectTheMotion(recording);
    expect(recording.format).toBe('Sensor Logger');
    expect(recording.captures[1].capture).toMatchObject({
      convention: 'core-motion',
      capturedAt: '2024-05-01T12:00:03.500Z',
    });
  });

  it('takes standardised iOS values as they are', () => expectTheMotion(read(exported('ios,true', 1))));

  it('prefers the total acceleration', () => {
    expectTheMotion(read({ ...exported('android,false', 0), 'TotalAcceleration.csv': logged(total) }));
  });

  it('does not guess the sign', () => {
    expect(() => read(exported('', -1))).toThrow(/without Metadata.csv.*--convention/);
    expectTheMotion(read(exported('', -1), 'core-motion'));
  });

  it('asks for the other files when it is given one without gravity', () => {
    expect(() => read({ 'Accelerometer.csv': logged(push) })).toThrow(/leaves gravity out/);
    expect(() => read({ 'Gravity.csv': logged(pull) })).toThrow(/no acceleration including gravity/);
  });

  it('reads a zip as it reads the folder', () => {
    const files = exported('ios,false', -1);
    const nested = Object.fromEntries(Object.entries(files).map(([name, text]) => [`walk/${name}`, text]));
    const folder = folderWith({ 'walk.ZIP': zipped({ ...nested, '__MACOSX/walk/._Gravity.csv': '\0' }) });
    expect(readRecordings(join(folder, 'walk.ZIP'))).toMatchObject([{ captures: read(files).captures }]);
  });
});

describe('phyphox', () => {
  const table = (name, unit, at) =>
    csv(`"Time (s)",${['x', 'y', 'z'].map((a) => `"${name} ${a} (${unit})"`)}`, (ms) =>
      [ms / 1000, ...at(ms)].map((value) => value.toExponential(9).toUpperCase()),
    );
  const exported = (unit, factor) => ({
    'Accelerometer.csv': table('Acceleration', 'm/s^2', total),
    'Gyroscope.csv': table('Gyroscope', unit, (ms) => times(turn(ms), factor)),
    'meta/device.csv': '"property","value"\n',
  });

  it.each([
    ['rad/s', 1, []],
    ['deg/s', 180 / Math.PI, []],
    ['deg/s', 1, [expect.stringMatching(/Read the gyroscope as rad\/s/)]],
  ])('reads a gyroscope labelled %s that holds rad/s times %d', (unit, factor, notes) => {
    const recordings = readRecordings(join(folderWith({ 'a.zip': zipped(exported(unit, factor)) }), 'a.zip'));
    expect(recordings).toMatchObject([{ format: 'phyphox', notes }]);
    expectTheMotion(recordings[0]);
  });
});

describe('Physics Toolbox', () => {
  const exported = (time, row) => ({
    'a.csv': `\n${csv('time,gFx,gFy,gFz,ax,ay,az,wx,wy,wz,', (ms) => [time(ms), ...row(ms), ''])}`,
  });
  const sensors = (ms) => [...times(total(ms), 1 / G), ...push(ms), ...turn(ms)];

  it('smooths the values that the app repeats between readings', () => {
    expectTheMotion(
      read(
        exported(
          (ms) => ms / 1000,
          (ms) => sensors(ms - (ms % 40)),
        ),
      ),
      0.1,
    );
  });

  it('reads clock times, over midnight too', () => {
    const clock = (ms) => new Date(ms - 2000).toISOString().slice(11, 23).replace('.', ':');
    expectTheMotion(read(exported(clock, sensors)));
  });

  it('takes a gyroscope of zeros for none', () => {
    const { captures } = read(
      exported(
        (ms) => ms / 1000,
        (ms) => [...sensors(ms).slice(0, 6), 0, 0, 0],
      ),
    );
    expect(captures.map(({ capture }) => capture.gyroscope)).toEqual([undefined, undefined]);
  });
});

describe('a plain CSV', () => {
  const plain = (time, scale = 1) => ({
    'a.csv': csv('timestamp,x,y,z,gyro_x,gyro_y,gyro_z', (ms) => [time(ms), ...times(total(ms), scale), ...turn(ms)]),
  });

  it.each([1e-3, 1, 1e3, 1e6])('has its time unit told from its steps, at %d a millisecond', (unit) => {
    expectTheMotion(read(plain((ms) => (5000 + ms) * unit)));
  });

  it('is dated by its timestamps, or else by when it was saved', () => {
    const dated = read(plain((ms) => new Date(BEGAN + ms).toISOString()));
    const path = join(folderWith({ 'a.csv': PLAIN }), 'a.csv');
    utimesSync(path, new Date(BEGAN + 3000), new Date(BEGAN + 3000));
    for (const { captures } of [dated, ...readRecordings(path)]) {
      expect(captures.map(({ capture }) => Date.parse(capture.capturedAt))).toEqual([BEGAN, BEGAN + 3000]);
    }
  });

  it('in g needs its convention', () => {
    expect(() => read(plain(String, -1 / G))).toThrow(/look like g.*--convention/);
    expectTheMotion(read(plain(String, -1 / G), 'core-motion'));
  });

  it('loses only the capture in which it paused, and says so', () => {
    const { captures, notes } = read({ 'a.csv': PLAIN.replace(/^1\d\d\d,.*\n/gm, '') });
    expect(captures).toHaveLength(1);
    expect(notes).toEqual([expect.stringMatching(/Left out 1 of 2 captures.*gap of 1020 ms/)]);
  });

  it('is one recording among the others in its folder', () => {
    const flat = csv('t_ms,ax,ay,az', (ms) => [ms, 0, 0, 9.8]);
    const recordings = readRecordings(folderWith({ 'a.csv': PLAIN, 'b.csv': flat }));
    expect(recordings.map(({ captures }) => captures[0].unusable)).toEqual([undefined, 'flat']);
  });
});

it.each([
  ['none.csv', /no such file/],
  ['empty', /no CSV files/],
  ['broken.zip', /cannot be unpacked/],
  ['broken.csv.gz', /cannot be unpacked/],
  ['book.xlsx', /Export it as CSV/],
  ['short.csv', /no 3 seconds/],
  ['huge.csv', /over 128 MiB/],
])('refuses %s', (name, message) => {
  const short = PLAIN.split('\n', 100).join('\n');
  const broken = { 'broken.zip': PLAIN, 'broken.csv.gz': PLAIN };
  const folder = folderWith({ ...broken, 'empty/a.txt': '', 'book.xlsx': '', 'short.csv': short, 'huge.csv': '' });
  truncateSync(join(folder, 'huge.csv'), MAX_FILE_BYTES + 1);
  expect(() => readRecordings(join(folder, name))).toThrow(message);
});
