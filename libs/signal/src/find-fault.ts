import type { Fault } from './fault.js';
import type { Motion, Readings } from './signal.js';
import { inTimeOrder } from './timeline.js';
import { MAX_READINGS, overlapFault, timingFault } from './timing-faults.js';
import { accelerationFault, rotationFault } from './value-faults.js';

const SENSORS = ['accelerometer', 'gyroscope', 'gravity'] as const;

function lengthFault(sensor: string, readings: Readings): Fault | undefined {
  const count = readings.t.length;
  const odd = (['x', 'y', 'z'] as const).find((name) => readings[name].length !== count);
  if (odd) {
    const message = `There are ${readings[odd].length} values for ${count} timestamps. Send one value per timestamp.`;
    return { field: `${sensor}.${odd}`, code: 'unequal-lengths', message };
  }
  if (count <= MAX_READINGS) return undefined;
  const message = `There are ${count} readings, and the limit is ${MAX_READINGS}. Send one capture, at 500 Hz or less.`;
  return { field: `${sensor}.t`, code: 'too-long', message };
}

/** The first thing wrong with a motion whose arrays hold finite numbers, if anything is. */
export function findFault(motion: Motion): Fault | undefined {
  const { kind, convention } = motion;
  let clock: number[] | undefined;
  for (const sensor of SENSORS) {
    const readings = motion[sensor];
    if (!readings) continue;
    const malformed = lengthFault(sensor, readings);
    if (malformed) return malformed;

    const ordered = inTimeOrder(readings);
    // Averaging repeated timestamps must not hide a wild value, so values are judged as they came if any were merged.
    const values = ordered.t.length === readings.t.length ? ordered : readings;
    clock ??= ordered.t;
    const fault =
      timingFault(sensor, ordered.t, kind) ??
      overlapFault(sensor, ordered.t, clock, kind) ??
      (sensor === 'gyroscope' ? rotationFault : accelerationFault)(sensor, values, convention);
    if (fault) return fault;
  }
  return undefined;
}
