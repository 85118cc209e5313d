import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { strToU8, zipSync } from 'fflate';
import { expect, it } from 'vitest';
import { folderWith } from '../testing/files.js';
import { convertPublicSet } from './convert.js';

function converted(set, download) {
  const folder = folderWith({});
  convertPublicSet(set, download, folder);
  const names = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.gz'));
  return Object.fromEntries(names.map((name) => [name, gunzipSync(readFileSync(join(folder, name))).toString()]));
}
const table = (...rows) => ['t_ms,ax,ay,az,gx,gy,gz', ...rows, ''].join('\n');

it("converts MotionSense's zip, from iOS's sign and g", () => {
  const columns = ['gravity', 'rotationRate', 'userAcceleration'].flatMap((name) =>
    [...'xyz'].map((a) => `${name}.${a}`),
  );
  const trial = strToU8(`,attitude.roll,${columns}\n0,9,0,-1,0,1,2,3,0.5,0,0\n1,9,0,0,1,4,5,6,0,0,1\n`);
  const zip = zipSync({ A_DeviceMotion_data: { 'wlk_7/sub_3.csv': trial, 'jog_16/sub_3.csv': trial } });
  const rows = table('0,-4.9033,9.8066,0,1,2,3', '20,0,0,-19.6133,4,5,6');
  expect(converted('motionsense', join(folderWith({ 'a.zip': zip }), 'a.zip'))).toEqual({
    'p03/enrol/07-wlk.csv.gz': rows,
    'p03/probe/16-jog.csv.gz': rows,
  });
});

it("joins HAPT's two sensors, and enrols with a person's first experiment", () => {
  const files = ['19', '20'].flatMap((n) => [
    [`RawData/acc_exp${n}_user10.txt`, '2 0 0\n0 0.5 0\n'],
    [`RawData/gyro_exp${n}_user10.txt`, '1 2 3\n4 5 6\n'],
  ]);
  const rows = table('0,19.6133,0,0,1,2,3', '20,0,4.9033,0,4,5,6');
  expect(converted('hapt', folderWith(Object.fromEntries(files)))).toEqual({
    'p10/enrol/19.csv.gz': rows,
    'p10/probe/20.csv.gz': rows,
  });
});

it("enrols with the first 60% of GeoTec's runs, and leaves out the watch", () => {
  const run =
    'x_acc,y_acc,z_acc,x_gyro,y_gyro,z_gyro,timestamp,label\n1,2,3,4,5,6,1650000000007,SEATED\n1,2,3,4,5,6,1650000000018,SEATED';
  const names = ['01_sp', '01_sw', '02_sp', '03_sp'].map((name) => [`DATA/s02/s02_${name}.csv`, run]);
  const rows = table('0,1,2,3,4,5,6', '11,1,2,3,4,5,6');
  expect(converted('geotec', folderWith(Object.fromEntries(names)))).toEqual({
    'p02/enrol/01.csv.gz': rows,
    'p02/enrol/02.csv.gz': rows,
    'p02/probe/03.csv.gz': rows,
  });
});

it('names the layout it expects, and never writes among other files', () => {
  const download = folderWith({ 'RawData/acc_exp01_user01.txt': '1 0 0\n' });
  expect(() => converted('geotec', download)).toThrow(/no file like DATA\/s01/);
  expect(() => converted('hapt', download)).toThrow(/gyro_ file is missing/);
  expect(() => convertPublicSet('hapt', download, download)).toThrow(/not empty/);
});
