import type { Convention } from '#libs/signal';
import type { Streams } from '../cut.js';
import { readPlainCsv } from '../plain-csv.js';
import { RecordingError } from '../recording-error.js';
import { findTriple, readSensorTable, statesDegrees } from '../sensor-columns.js';
import type { SourceFile, Table } from '../table.js';
import { readPhysicsToolbox } from './physics-toolbox.js';
import { readOnlySensor, type SensorFiles } from './sensor-files.js';
import { isSensorLogger, readSensorLogger } from './sensor-logger.js';

export type Format = 'Sensor Logger' | 'phyphox' | 'Physics Toolbox' | 'plain CSV';

export interface Export extends Streams {
  format: Format;
  /** Whether a header says deg/s. These apps write rad/s, so somebody edited it, perhaps wrongly. */
  statesDegrees?: boolean;
}

function fromTable(table: Table, convention: Convention = 'android'): Export {
  const gForce = findTriple(table, 'gForce');
  if (gForce) return { format: 'Physics Toolbox', ...readPhysicsToolbox(table, gForce, convention) };
  const format = table.columns.some(({ title }) => title.toLowerCase() === 'time (s)') ? 'phyphox' : 'plain CSV';
  return { format, ...readPlainCsv(table, convention), statesDegrees: statesDegrees(table) };
}

export function readSingleFile(file: SourceFile, convention?: Convention): Export {
  return fromTable(readSensorTable(file), convention);
}

export function readSensorFiles(path: string, files: SensorFiles, convention?: Convention): Export {
  const main = files.total ?? files.accelerometer;
  if (!main) {
    const fix = 'Record the accelerometer (in phyphox, "Acceleration with g"), and give the whole folder or zip.';
    throw new RecordingError(path, `there is no acceleration including gravity. ${fix}`);
  }
  const table = readSensorTable(main);
  if (isSensorLogger(table)) return { format: 'Sensor Logger', ...readSensorLogger(table, files, convention) };
  const streams = fromTable(table, convention);
  if (!files.gyroscope || streams.taps) return streams;
  const turns = readSensorTable(files.gyroscope);
  return {
    ...streams,
    gyroscope: readOnlySensor(turns, 'rotation', streams.convention),
    statesDegrees: statesDegrees(turns),
  };
}
