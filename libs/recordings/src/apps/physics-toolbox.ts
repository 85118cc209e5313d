import { STANDARD_GRAVITY, TO_ANDROID, type Convention, type Readings } from '#libs/signal';
import type { Streams } from '../cut.js';
import { findTriple, readValues, type Triple } from '../sensor-columns.js';
import type { Table } from '../table.js';
import { readTimes } from '../time-column.js';
import { keepRows, valuesAt } from '../values-at.js';

/** Longer than the app's slowest update. A value that stays for longer is a phone at rest. */
const MAX_HOLD_MS = 250;

/**
 * The app writes a row whenever any sensor reports: zeros for a sensor that has not yet, and then its last values
 * again. Those stairs would pass for fast motion, so they are replaced by slopes between the fresh readings.
 */
function withoutHolds(readings: Readings): Readings | undefined {
  const { t, x, y, z } = readings;
  const first = t.findIndex((_, row) => x[row] !== 0 || y[row] !== 0 || z[row] !== 0);
  if (first < 0) return undefined;
  let last = first;
  const isFresh = t.map((time, row) => {
    if (row <= first) return row === first;
    const held = x[row] === x[last] && y[row] === y[last] && z[row] === z[last] && time - t[last] < MAX_HOLD_MS;
    if (!held) last = row;
    return !held;
  });
  return valuesAt(
    keepRows(readings, (row) => isFresh[row]),
    t.slice(first),
  );
}

/** `gF*` is in g and includes gravity, and `w*` is in rad/s. `a*` has no gravity, so it is left alone. */
export function readPhysicsToolbox(table: Table, gForce: Triple, convention: Convention): Streams {
  const { acceleration, rotation } = TO_ANDROID[convention];
  const turns = findTriple(table, 'rotation');
  const forces = readValues(table, gForce, () => STANDARD_GRAVITY / Math.abs(acceleration));
  const t = readTimes(table);
  return {
    convention,
    accelerometer: withoutHolds({ t, ...forces }) ?? { t, ...forces },
    gyroscope: turns && withoutHolds({ t, ...readValues(table, turns, () => 1 / rotation) }),
  };
}
