import { basename } from 'node:path';
import type { Convention, Readings } from '#libs/signal';
import { TABLE_EXTENSION } from '../files.js';
import { readSensor } from '../plain-csv.js';
import { RecordingError } from '../recording-error.js';
import { findTriple, type Quantity } from '../sensor-columns.js';
import type { SourceFile, Table } from '../table.js';
import { readTimes } from '../time-column.js';

/** Sensor Logger and phyphox write one file per sensor, and name it after the sensor. */
const ROLES = {
  accelerometer: /^(accelerometer|acceleration(withg)?)$/,
  total: /^totalacceleration$/,
  gravity: /^gravity$/,
  gyroscope: /^gyroscope$/,
  linear: /^linearacceler(ation|ometer)$/,
  metadata: /^metadata$/,
};
export type SensorFiles = Partial<Record<keyof typeof ROLES, SourceFile>>;

/** The files by what they hold, or nothing if none is named after a motion sensor. */
export function sensorFiles(files: SourceFile[]): SensorFiles | undefined {
  const found: SensorFiles = {};
  for (const file of files) {
    const name = basename(file.path)
      .toLowerCase()
      .replace(TABLE_EXTENSION, '')
      .replace(/[^a-z]/g, '');
    const role = (Object.keys(ROLES) as (keyof SensorFiles)[]).find((key) => ROLES[key].test(name));
    if (!role) continue;
    const twin = found[role];
    if (twin)
      throw new RecordingError(file.path, `holds the same sensor as ${twin.path}. Keep one recording to a folder.`);
    found[role] = file;
  }
  return Object.keys(found).some((role) => role !== 'metadata') ? found : undefined;
}

/** The one sensor of a file, whether its columns are named after it or are just x, y and z. */
export function readOnlySensor(table: Table, quantity: Quantity, convention: Convention): Readings {
  const triple = findTriple(table, quantity) ?? findTriple(table, 'unnamed');
  if (!triple) throw new RecordingError(table.path, `there are no x, y and z columns of ${quantity}.`);
  const values = readSensor(table, triple, convention, quantity === 'rotation');
  return { t: readTimes(table), ...values };
}
