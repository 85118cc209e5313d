import { toAndroidUnits, type Motion } from '#libs/signal';
import { keyedHash } from './keys.js';

/** About 0.008 m/s². Irrational, so that no decimal reading sits on the edge between two steps. */
const STEPS_PER_UNIT = 40 * Math.PI;

/**
 * Recognises a capture under another id, time, order or convention, or without its gyroscope:
 * only the accelerometer's values count, quantised and sorted.
 */
export function fingerprint(secret: Uint8Array, { kind, convention, accelerometer }: Motion): string {
  const { x, y, z } = toAndroidUnits({ kind, convention, accelerometer }).accelerometer;
  const steps = new Int16Array(3 * x.length);
  [x, y, z].forEach((values, axis) => {
    const row = steps.subarray(axis * x.length, (axis + 1) * x.length);
    for (let i = 0; i < row.length; i++) row[i] = Math.round(values[i] * STEPS_PER_UNIT);
    row.sort();
  });
  return keyedHash(secret, 'fingerprint', steps);
}
