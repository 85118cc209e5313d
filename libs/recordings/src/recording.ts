import { createHash } from 'node:crypto';
import { existsSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { findFault, scaleReadings, toSignal, whyUnusable } from '#libs/signal';
import type { Convention, Motion, Readings, UnusableReason } from '#libs/signal';
import { readSensorFiles, readSingleFile, type Export, type Format } from './apps/read-export.js';
import { sensorFiles } from './apps/sensor-files.js';
import { cut, type Cut } from './cut.js';
import { fileAt, filesInZip, isFolder, isTable, tablesInFolder } from './files.js';
import { RecordingError } from './recording-error.js';
import { isRotationTooSmall } from './rotation-check.js';
import type { SourceFile } from './table.js';

export interface RecordedCapture {
  /** As the API takes it. The id is a hash of the motion, so it is the same however the file is named or saved. */
  capture: Motion & { id: string; capturedAt: string };
  /** Since the recording's first capture. */
  offsetMs: number;
  /** Why the service will discard it. */
  unusable?: UnusableReason;
}

export interface Recording {
  path: string;
  format: Format;
  /** At least one, and all without faults. */
  captures: RecordedCapture[];
  /** What was left out or corrected. */
  notes: string[];
}

/** A clock that counts from 1970 shows a date after this, and no other clock does. */
const EARLIEST_DATE = Date.UTC(2005, 0);

/** Far finer than a phone measures, and coarse enough for a spreadsheet's last digits not to change an id. */
function rounded({ t, x, y, z }: Readings): Readings {
  const round = (values: number[]): number[] => values.map((value) => Math.round(value * 1e6) / 1e6);
  return { t, x: round(x), y: round(y), z: round(z) };
}

function toCapture(motion: Motion, time: number): RecordedCapture['capture'] {
  const { accelerometer, gyroscope } = motion;
  const body = { ...motion, accelerometer: rounded(accelerometer), gyroscope: gyroscope && rounded(gyroscope) };
  const id = createHash('sha256').update(JSON.stringify(body)).digest('hex').slice(0, 24);
  return { id, capturedAt: new Date(time).toISOString(), ...body };
}

function wholeCuts(path: string, streams: Export, notes: string[]): Cut[] {
  const first = (readings?: Readings): number => readings?.t.reduce((a, b) => Math.min(a, b)) ?? -Infinity;
  const origin = Math.max(first(streams.accelerometer), first(streams.gyroscope));
  const cuts = cut(streams, origin).filter(({ key }) => streams.taps ?? key >= 0);
  if (cuts.length === 0) {
    throw new RecordingError(
      path,
      "there are no 3 seconds in which every sensor recorded. Check the time column's unit.",
    );
  }
  if (streams.statesDegrees && isRotationTooSmall(cuts.map(({ motion }) => motion))) {
    notes.push('Read the gyroscope as rad/s. Its header says deg/s, which is far too little for how the phone tilts.');
    for (const { motion } of cuts) motion.gyroscope &&= scaleReadings(motion.gyroscope, 180 / Math.PI);
  }
  const faults = cuts.map(({ motion }) => findFault(motion));
  const faulty = faults.filter((fault) => fault !== undefined);
  if (faulty.length > 0) {
    const { field, message, code } = faulty[0];
    const cause = `${field}: ${message}${code === 'wrong-units' ? ' The option is --convention.' : ''}`;
    // Wrong units or missing gravity in most captures is true of all, and the few that pass do so by chance.
    const badValues = faulty.filter((fault) => !fault.field.endsWith('.t')).length;
    if (faulty.length === cuts.length || 2 * badValues > cuts.length) throw new RecordingError(path, cause);
    notes.push(`Left out ${faulty.length} of ${cuts.length} captures. ${cause}`);
  }
  return cuts.filter((_, i) => !faults[i]);
}

function toRecording(path: string, streams: Export, savedAt: number): Recording {
  const notes: string[] = [];
  const cuts = wholeCuts(path, streams, notes);
  const starts = cuts.map(({ start }) => start).sort((a, b) => a - b);
  const [first, last] = [starts[0], starts[starts.length - 1]];
  const isDated = (epoch = NaN): boolean => epoch + first > EARLIEST_DATE && epoch + last < Date.now();
  const epoch = [streams.epoch, 0].find(isDated) ?? Math.min(savedAt, Date.now()) - last;

  const captures = cuts.map(({ motion, start }) => ({
    capture: toCapture(motion, epoch + start),
    offsetMs: start - first,
    unusable: whyUnusable(motion, toSignal(motion)),
  }));
  return { path, format: streams.format, captures, notes };
}

/** An archive's recordings are in its topmost folders that hold tables. phyphox keeps others below, in `meta`. */
function topFolders(files: SourceFile[]): SourceFile[][] {
  const folders = [...new Set(files.map(({ path }) => dirname(path)))];
  return folders
    .filter((folder) => !folders.some((above) => dirname(folder) === above))
    .map((folder) => files.filter(({ path }) => dirname(path) === folder));
}

function filesAt(path: string): SourceFile[][] {
  if (!existsSync(path)) throw new RecordingError(path, 'there is no such file or folder.');
  if (isFolder(path)) return topFolders(tablesInFolder(path));
  if (/\.(xlsx?|ods|json|sqlite)$/i.test(path)) throw new RecordingError(path, 'only CSV is read. Export it as CSV.');
  return /\.zip$/i.test(path) ? topFolders(filesInZip(path).filter((file) => isTable(file.path))) : [[fileAt(path)]];
}

/**
 * Reads a CSV, a folder or a zip. Files named after sensors make one recording together, and any others one each.
 * `convention` is for files that do not say what their values are in.
 */
export function readRecordings(path: string, convention?: Convention): Recording[] {
  const folders = filesAt(path);
  if (folders.length === 0) throw new RecordingError(path, 'there are no CSV files directly in it.');
  const savedAt = statSync(path).mtimeMs;
  return folders.flatMap((files) => {
    const sensors = sensorFiles(files);
    if (!sensors) return files.map((file) => toRecording(file.path, readSingleFile(file, convention), savedAt));
    const name = folders.length > 1 ? dirname(files[0].path) : path;
    return toRecording(name, readSensorFiles(name, sensors, convention), savedAt);
  });
}
