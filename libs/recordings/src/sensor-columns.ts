import { STANDARD_GRAVITY, type Readings } from '#libs/signal';
import { RecordingError } from './recording-error.js';
import { Table, type Column, type SourceFile } from './table.js';
import { isTimeColumn } from './time-column.js';

/** `acceleration` includes gravity and `linear` does not. `unnamed` columns are just x, y and z. */
export type Quantity = 'acceleration' | 'gForce' | 'linear' | 'gravity' | 'rotation' | 'unnamed';
export type Triple = [Column, Column, Column];

/** What a column's name may hold before or after its axis. */
const STEMS: Record<Quantity, RegExp> = {
  acceleration: /^(a|acc|accel|acceleration|accelerometer|totalacc|totalacceleration)$/,
  gForce: /^(gf|gforce)$/,
  linear: /^(lin|linear|user)(acc|accel|acceleration|accelerometer)$/,
  gravity: /^(grav|gravity)$/,
  rotation: /^(g|w|gyr|gyro|gyroscope|rotationrate|angularvelocity)$/,
  unnamed: /^(axis)?$/,
};
const AXES = ['x', 'y', 'z'];

/** What a stated unit is multiplied by to give m/s² or rad/s. */
const ACCELERATION_UNITS: [RegExp, number][] = [
  [/^(m\/s(\^?2|²|\/s)|ms\^?-2)$/, 1],
  [/^g$/, STANDARD_GRAVITY],
];
const DEGREES = /^((deg|°)\/s(ec)?|dps)$/;
const ROTATION_UNITS: [RegExp, number][] = [
  [/^rad\/s(ec)?$/, 1],
  [DEGREES, Math.PI / 180],
];
/** More than any phone reports in any of those units. */
const MAX_VALUE = 10_000;

function columnsOf(columns: Column[], quantity: Quantity): Column[][] {
  const isAxis = (name: string, axis: string): boolean =>
    (name.endsWith(axis) && STEMS[quantity].test(name.slice(0, -1))) ||
    (name.startsWith(axis) && STEMS[quantity].test(name.slice(1)));
  return AXES.map((axis) => columns.filter(({ name }) => isAxis(name, axis)));
}

export function readSensorTable(file: SourceFile): Table {
  const quantities = Object.keys(STEMS) as Quantity[];
  const isHeader = (columns: Column[]): boolean =>
    columns.some(isTimeColumn) && quantities.some((quantity) => columnsOf(columns, quantity).flat().length > 0);
  return Table.read(file, isHeader, 'a time column and x, y and z columns, such as t_ms,ax,ay,az');
}

/** The x, y and z columns of a quantity, if the table has it. */
export function findTriple(table: Table, quantity: Quantity): Triple | undefined {
  const axes = columnsOf(table.columns, quantity);
  const found = axes.flat().map(({ title }) => `"${title}"`);
  if (found.length === 0) return undefined;
  const odd = axes.findIndex((matches) => matches.length !== 1);
  if (odd < 0) return axes.flat() as Triple;
  const problem = axes[odd].length === 0 ? 'no' : 'more than one';
  throw new RecordingError(table.path, `there is ${problem} ${AXES[odd]} column among ${found.join(', ')}.`);
}

export const statesDegrees = (table: Table): boolean => table.columns.some(({ unit = '' }) => DEGREES.test(unit));

/** The factor to m/s² or rad/s, if the column's title states a unit. */
export function statedScale(table: Table, { unit, title }: Column, rotation: boolean): number | undefined {
  if (unit === undefined) return undefined;
  const known = (rotation ? ROTATION_UNITS : ACCELERATION_UNITS).find(([spelling]) => spelling.test(unit));
  if (known) return known[1];
  throw new RecordingError(table.path, `"${title}" is not in ${rotation ? 'rad/s or deg/s' : 'm/s^2 or g'}.`);
}

export function readValues(table: Table, triple: Triple, scale: (column: Column) => number): Omit<Readings, 't'> {
  const [x, y, z] = triple.map((column) => {
    const values = table.numbers(column);
    const wild = values.findIndex((value) => Math.abs(value) > MAX_VALUE);
    if (wild >= 0) {
      const cause =
        'Most likely a spreadsheet read the decimal points as thousands separators. Use the original export.';
      throw table.errorAt(wild, `"${column.title}" is implausible, far beyond what a phone measures. ${cause}`);
    }
    const factor = scale(column);
    return factor === 1 ? values : values.map((value) => value * factor);
  });
  return { x, y, z };
}
