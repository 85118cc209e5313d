import { TO_ANDROID, type Convention, type Readings } from '#libs/signal';
import type { Streams } from './cut.js';
import { RecordingError } from './recording-error.js';
import { findTriple, readValues, statedScale, type Triple } from './sensor-columns.js';
import type { Table } from './table.js';
import { readTimes } from './time-column.js';

/** One sensor's columns in `convention`. A unit in a title overrides the convention's unit, but not its sign. */
export function readSensor(
  table: Table,
  triple: Triple,
  convention: Convention,
  rotation: boolean,
): Omit<Readings, 't'> {
  const unit = Math.abs(TO_ANDROID[convention][rotation ? 'rotation' : 'acceleration']);
  return readValues(table, triple, (column) => (statedScale(table, column, rotation) ?? unit) / unit);
}

/** One table with a time, an acceleration that includes gravity, and perhaps a rotation and a `capture` column. */
export function readPlainCsv(table: Table, convention: Convention): Streams {
  const acceleration = findTriple(table, 'acceleration') ?? findTriple(table, 'unnamed');
  if (!acceleration) {
    throw new RecordingError(table.path, 'there are no columns of acceleration including gravity, such as ax,ay,az.');
  }
  const rotation = findTriple(table, 'rotation');
  const capture = table.column('capture');
  const accelerometer = readSensor(table, acceleration, convention, false);
  const t = readTimes(table);
  return {
    convention,
    accelerometer: { t, ...accelerometer },
    gyroscope: rotation && { t, ...readSensor(table, rotation, convention, true) },
    taps: capture && table.numbers(capture),
  };
}
