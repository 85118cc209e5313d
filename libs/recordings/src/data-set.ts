import { readdirSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { axesOf, findFault, isFlat, toSignal, withAxes, type Axes, type CaptureKind, type Signal } from '#libs/signal';
import { cut, type Cut } from './cut.js';
import { isFolder, TABLE_EXTENSION, tablesInFolder } from './files.js';
import { readPlainCsv } from './plain-csv.js';
import { RecordingError } from './recording-error.js';
import { readSensorTable } from './sensor-columns.js';
import type { SourceFile } from './table.js';

export interface Sample {
  recording: string;
  capture: number;
  /** Each of a person's recordings has a number of its own, the `enrol` ones first. */
  sitting: number;
  signal: Signal;
}

export interface Participant<Capture = Sample> {
  id: string;
  enrol: Capture[];
  probe: Capture[];
}

export interface DataSet {
  name: string;
  kind: CaptureKind;
  /** 6 only if every recording has a gyroscope. */
  axes: Axes;
  /** Sorted by name, and without their flat captures. */
  people: Participant[];
  flatCaptures: number;
}

const SIDES = ['enrol', 'probe'] as const;

/** The protocol gives a risk to every capture, a gappy one too. But a fault in most of a file's values is the file's. */
function readCuts(file: SourceFile): Cut[] {
  const cuts = cut(readPlainCsv(readSensorTable(file), 'android'), 0);
  const faults = cuts.flatMap(({ motion }) => findFault(motion) ?? []).filter(({ field }) => !field.endsWith('.t'));
  if (2 * faults.length > cuts.length) throw new RecordingError(file.path, `${faults[0].field}: ${faults[0].message}`);
  return cuts;
}

function listPeople(folder: string): string[] {
  if (!isFolder(folder)) throw new RecordingError(folder, 'there is no such folder.');
  const ids = readdirSync(folder).filter((id) => SIDES.some((side) => isFolder(join(folder, id, side))));
  if (ids.length === 0) throw new RecordingError(folder, 'expected PERSON/enrol/*.csv and PERSON/probe/*.csv in it.');
  return ids.sort();
}

/** Reads `PERSON/{enrol,probe}/RECORDING.csv`, gzipped or not, and resamples it as the services would. */
export function readDataSet(folder: string, onProgress?: (done: number, total: number) => void): DataSet {
  const ids = listPeople(folder);
  let kind: CaptureKind | undefined;
  let flatCaptures = 0;

  const readRecording = (file: SourceFile, sitting: number): Sample[] => {
    const cuts = readCuts(file);
    kind ??= cuts.at(0)?.motion.kind;
    if (cuts.some(({ motion }) => motion.kind !== kind)) {
      throw new RecordingError(file.path, 'either every file of a data set has a "capture" column, or none has.');
    }
    const held = cuts.filter(({ motion }) => !isFlat(motion));
    flatCaptures += cuts.length - held.length;
    const recording = basename(file.path).replace(TABLE_EXTENSION, '');
    return held.map(({ key, motion }) => ({ recording, capture: key, sitting, signal: toSignal(motion) }));
  };

  const people = ids.map((id, index) => {
    let sittings = 0;
    const [enrol, probe] = SIDES.map((side) => {
      const path = join(folder, id, side);
      return isFolder(path) ? tablesInFolder(path).flatMap((file) => readRecording(file, sittings++)) : [];
    });
    onProgress?.(index + 1, ids.length);
    return { id, enrol, probe };
  });
  if (!kind)
    throw new RecordingError(folder, 'no recording holds a whole capture. Check that t_ms is in milliseconds.');

  const samples = people.flatMap(({ enrol, probe }) => [...enrol, ...probe]);
  const axes = samples.every(({ signal }) => axesOf(signal) === 6) ? 6 : 3;
  for (const sample of samples) sample.signal = withAxes(sample.signal, axes);
  return { name: basename(resolve(folder)), kind, axes, people, flatCaptures };
}
