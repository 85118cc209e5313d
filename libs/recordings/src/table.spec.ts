import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { readDataSet, readRecordings } from './index.js';
import { folderWith, PLAIN } from './testing/files.js';

const idsIn = (content) =>
  readRecordings(join(folderWith({ 'walk.csv': content }), 'walk.csv'))[0].captures.map(({ capture }) => capture.id);
const samplesIn = (content) => readDataSet(folderWith({ 'ann/enrol/walk.csv': content })).people[0].enrol;
const editLine = (line, edit) =>
  PLAIN.split('\n')
    .map((text, i) => (i + 1 === line ? edit(text) : text))
    .join('\n');
const european = PLAIN.replaceAll(',', ';').replaceAll('.', ',');

describe('a table', () => {
  it.each(
    Object.entries({
      'semicolons and decimal commas': european,
      'quoted decimal commas': european.replace(/[^;\n]+/g, '"$&"').replaceAll(';', ','),
      tabs: PLAIN.replaceAll(',', '\t'),
      'a byte-order mark': `\ufeff${PLAIN}`,
      'UTF-16': Buffer.from(`\ufeff${PLAIN}`, 'utf16le'),
      'title rows': `sep=,\nMy walk; 5" phone\ntime,10:30\n\n${PLAIN}`,
      capitals: PLAIN.toUpperCase(),
      'blank lines and Windows line ends': PLAIN.replaceAll('\n', '\r\n \r\n,,\r\n'),
      'trailing commas': PLAIN.replaceAll('\n', ',\n'),
      'typographic minus signs': PLAIN.replaceAll('-', '−'),
      'a comment': editLine(9, (text) => `# paused, then resumed\n${text}`),
      'columns in another order': PLAIN.replace(/.+/g, (line) => line.split(',').reverse().join()),
    }),
  )('with %s gives the captures of the clean file', (_, content) => {
    expect(idsIn(PLAIN)).toHaveLength(2);
    expect(idsIn(content)).toEqual(idsIn(PLAIN));
    expect(samplesIn(content)).toEqual(samplesIn(PLAIN));
  });

  it.each([
    [/the file is empty/, ''],
    [/no header row with a time column/, PLAIN.slice(PLAIN.indexOf('\n'))],
    [/line 1: there are no rows/, 't_ms,ax,ay,az\n'],
    [/no z column among "gx", "gy"/, PLAIN.replace('gz', 'note')],
    [/more than one x column/, PLAIN.replace('gx', 'acc_x')],
    [/"ax \(ft\/s2\)" is not in m\/s\^2 or g/, PLAIN.replace('ax', 'ax (ft/s2)')],
    [/line 7: "ay" has no value/, `\n\n${editLine(5, () => '60,1,,2,0,0,0')}`],
    [/line 5: "t_ms" is not a plain number/, editLine(5, (text) => text.replace('60', '#DIV/0!'))],
    [/line 2: .* With decimal commas, separate by semicolons/, PLAIN.replaceAll('.', ',')],
    [/line 52 has a point .* no thousands separators/, european.replace('\n1000;', '\n1.000;')],
    [/line 2: "ax" is implausible.*thousands separators/, editLine(2, () => '0,-3.12E+09,1,1,0,0,0')],
    [/Quote Not Closed/, editLine(5, (text) => `"${text}`)],
  ])('is refused with %s', (message, content) => {
    expect(() => idsIn(content)).toThrow(message);
    expect(() => samplesIn(content)).toThrow(message);
  });
});
