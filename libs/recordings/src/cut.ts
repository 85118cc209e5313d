import { durationMs, type CaptureKind, type Convention, type Motion, type Readings } from '#libs/signal';

/** A whole recording's readings, in one convention and on one clock. */
export interface Streams {
  convention: Convention;
  accelerometer: Readings;
  gyroscope?: Readings;
  /** The capture that each reading belongs to, in a file that is already cut around taps. */
  taps?: number[];
  /** When the clock stood at 0, in milliseconds since 1970, if the file says. */
  epoch?: number;
}

export interface Cut {
  /** The window's number, or the value in the `capture` column. */
  key: number;
  /** On the recording's clock, in milliseconds. */
  start: number;
  motion: Motion;
}

const MAX_SHORTFALL_MS = 100;

function rowsByKey(keys: number[]): Map<number, number[]> {
  const groups = new Map<number, number[]>();
  keys.forEach((key, row) => {
    const rows = groups.get(key);
    if (rows) rows.push(row);
    else groups.set(key, [row]);
  });
  return groups;
}

function pick({ t, x, y, z }: Readings, rows: number[], start: number): Readings {
  return {
    t: rows.map((row) => Math.round((t[row] - start) * 10) / 10),
    x: rows.map((row) => x[row]),
    y: rows.map((row) => y[row]),
    z: rows.map((row) => z[row]),
  };
}

/** A file's `tap` captures, or else back-to-back `open` captures counted from `origin`, without the incomplete ones. */
export function cut({ convention, accelerometer, gyroscope, taps }: Streams, origin: number): Cut[] {
  const kind: CaptureKind = taps ? 'tap' : 'open';
  const duration = durationMs(kind);
  const group = ({ t }: Readings): Map<number, number[]> =>
    rowsByKey(taps ?? t.map((time) => Math.floor((time - origin) / duration)));
  const turns = gyroscope && group(gyroscope);

  const cuts: Cut[] = [];
  for (const [key, rows] of group(accelerometer)) {
    const start = rows.reduce((first, row) => Math.min(first, accelerometer.t[row]), Infinity);
    const motion: Motion = { kind, convention, accelerometer: pick(accelerometer, rows, start) };
    if (!taps && !motion.accelerometer.t.some((time) => time >= duration - MAX_SHORTFALL_MS)) continue;
    if (gyroscope) motion.gyroscope = pick(gyroscope, turns?.get(key) ?? [], start);
    cuts.push({ key, start, motion });
  }
  return taps ? cuts : cuts.sort((a, b) => a.key - b.key);
}
