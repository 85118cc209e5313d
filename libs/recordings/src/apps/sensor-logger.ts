import { scaleReadings, STANDARD_GRAVITY, type Convention, type Readings } from '#libs/signal';
import type { Streams } from '../cut.js';
import { RecordingError } from '../recording-error.js';
import { readSensorTable } from '../sensor-columns.js';
import { Table, type SourceFile } from '../table.js';
import { valuesAt } from '../values-at.js';
import { readOnlySensor, type SensorFiles } from './sensor-files.js';

export const isSensorLogger = (table: Table): boolean => table.column('secondselapsed') !== undefined;

/** iOS keeps its own sign unless "Standardise Units & Frames" was on. */
function conventionIn(metadata: SourceFile): Convention {
  const table = Table.read(metadata, (columns) => columns.some(({ name }) => name === 'platform'), 'a platform column');
  const setting = (name: string): string | undefined => {
    const column = table.column(name);
    return column && table.text(column, 0).toLowerCase();
  };
  const platform = setting('platform');
  if (platform !== 'ios' && platform !== 'android') throw table.errorAt(0, 'the platform is neither ios nor android.');
  return platform === 'ios' && setting('standardisation') !== 'true' ? 'core-motion' : 'android';
}

function withGravity(linear: Readings, gravity: Readings): Readings {
  const pull = valuesAt(gravity, linear.t);
  const sum = (axis: 'x' | 'y' | 'z'): number[] => linear[axis].map((value, row) => value + pull[axis][row]);
  return { t: linear.t, x: sum('x'), y: sum('y'), z: sum('z') };
}

/** The first row has both clocks: nanoseconds since 1970, and seconds since the recording began. */
function epochOf(table: Table, elapsedMs: number): number | undefined {
  const column = table.column('time');
  return column && Number(table.text(column, 0)) / 1e6 - elapsedMs;
}

/** `table` is TotalAcceleration.csv if there is one, or else Accelerometer.csv, which has no gravity. */
export function readSensorLogger(table: Table, files: SensorFiles, asked?: Convention): Streams {
  let accelerometer = readOnlySensor(table, 'acceleration', 'android');
  if (!files.total) {
    if (!files.gravity) {
      const fix = 'Give the whole folder or zip, with Gravity.csv or TotalAcceleration.csv in it.';
      throw new RecordingError(table.path, `Sensor Logger leaves gravity out of this file. ${fix}`);
    }
    accelerometer = withGravity(accelerometer, readOnlySensor(readSensorTable(files.gravity), 'gravity', 'android'));
  }

  // Only Android has TotalAcceleration.csv.
  const convention = asked ?? (files.metadata ? conventionIn(files.metadata) : files.total && 'android');
  if (!convention) {
    const fix = 'Add it, or give --convention core-motion for an iPhone and android otherwise.';
    throw new RecordingError(table.path, `without Metadata.csv the sign of the values is unknown. ${fix}`);
  }
  return {
    convention,
    // The app writes m/s² on both platforms.
    accelerometer: scaleReadings(accelerometer, convention === 'core-motion' ? 1 / STANDARD_GRAVITY : 1),
    gyroscope: files.gyroscope && readOnlySensor(readSensorTable(files.gyroscope), 'rotation', convention),
    epoch: epochOf(table, accelerometer.t[0]),
  };
}
