import { parse } from 'csv-parse/sync';
import { STANDARD_GRAVITY } from '#libs/signal';
import { RecordingError } from '../recording-error.js';
import { Table, type SourceFile } from '../table.js';
import { matching, type PublicSet } from './source.js';

/** MotionSense and HAPT have no timestamps, and a steady 50 Hz. */
const STEP_MS = 20;
const xyz = (name: (axis: string) => string): string[] => ['x', 'y', 'z'].map(name);

function namedRows(file: SourceFile, names: string[]): number[][] {
  const hasAll = (columns: { name: string }[]): boolean => names.every((name) => columns.some((c) => c.name === name));
  const table = Table.read(file, hasAll, `the columns ${names.join(', ')}`);
  const columns = names.flatMap((name) => table.column(name) ?? []).map((column) => table.numbers(column));
  return columns[0].map((_, row) => columns.map((values) => values[row]));
}

function spacedRows(file: SourceFile): number[][] {
  const lines = parse(file.read(), { delimiter: ' ', relax_column_count: true, skip_empty_lines: true });
  return lines.map((cells, i) => {
    const values = cells.filter(Boolean).map(Number);
    if (values.length === 3 && values.every(Number.isFinite)) return values;
    throw new RecordingError(file.path, 'expected three numbers.', i + 1);
  });
}

/** Trials 1 to 9 are the long ones, and 11 to 16 the short ones. */
const motionsense: PublicSet = {
  layout: 'A_DeviceMotion_data/dws_1/sub_1.csv',
  recordings: (files) =>
    matching(files, /^([a-z]{3})_(\d+)\/sub_(\d+)\.csv$/).map(({ file, parts: [activity, trial, person] }) => ({
      person: Number(person),
      side: Number(trial) < 10 ? 'enrol' : 'probe',
      recording: `${trial.padStart(2, '0')}-${activity}`,
      rows() {
        const names = ['gravity', 'useracceleration', 'rotationrate'].flatMap((name) => xyz((axis) => name + axis));
        return namedRows(file, names).map((row, i) => [
          i * STEP_MS,
          ...[0, 1, 2].map((axis) => -STANDARD_GRAVITY * (row[axis] + row[axis + 3])),
          ...row.slice(6),
        ]);
      },
    })),
};

/** A person's first experiment enrols, and the later ones probe. */
const hapt: PublicSet = {
  layout: 'RawData/acc_exp01_user01.txt',
  recordings(files) {
    const runs = matching(files, /\/acc_exp(\d+)_user(\d+)\.txt$/);
    return runs.map(({ file, parts: [experiment, person] }) => ({
      person: Number(person),
      side: runs.some(({ parts }) => parts[1] === person && parts[0] < experiment) ? 'probe' : 'enrol',
      recording: experiment,
      rows() {
        const gyroscope = files.find(({ path }) => path === file.path.replace(/acc(?=_exp\w+\.txt$)/, 'gyro'));
        if (!gyroscope) throw new RecordingError(file.path, 'its gyro_ file is missing.');
        const [pushes, turns] = [spacedRows(file), spacedRows(gyroscope)];
        if (turns.length !== pushes.length) throw new RecordingError(file.path, 'its gyro_ file has another length.');
        return pushes.map((push, i) => [i * STEP_MS, ...push.map((g) => g * STANDARD_GRAVITY), ...turns[i]]);
      },
    }));
  },
};

/** The first 60% of a person's runs enrol. `_sp` is the smartphone, and `_sw` a watch. */
const geotec: PublicSet = {
  layout: 'DATA/s01/s01_01_sp.csv',
  recordings(files) {
    const runs = matching(files, /\/s(\d+)_(\d+)_sp\.csv$/);
    return runs.map(({ file, parts: [person, run] }) => {
      const own = runs.filter(({ parts }) => parts[0] === person);
      const earlier = own.filter(({ parts }) => parts[1] < run).length;
      return {
        person: Number(person),
        side: earlier < Math.round(0.6 * own.length) ? 'enrol' : 'probe',
        recording: run,
        rows() {
          const rows = namedRows(file, ['timestamp', ...xyz((axis) => `${axis}acc`), ...xyz((axis) => `${axis}gyro`)]);
          return rows.map(([time, ...values]) => [time - rows[0][0], ...values]);
        },
      };
    });
  },
};

export const PUBLIC_SETS = { motionsense, hapt, geotec };
export type PublicSetName = keyof typeof PUBLIC_SETS;
