import { axesOf, axis, type Motion, type Signal } from './signal.js';
import { TO_ANDROID } from './units.js';

export type UnusableReason = 'flat' | 'constant';

/** Below any sensor's resolution, and above the rounding of a 32-bit float. */
const NO_CHANGE = 1e-5;
/** A change of acceleration, in m/s², that no hand or pocket makes without turning the phone a little. */
const SURELY_TURNING = 5;

/** Zhu et al.'s rule for a phone that lies on a table, face up or down, and so says nothing about a person. */
export function isFlat({ convention, accelerometer, gravity }: Motion): boolean {
  const { x, y, z } = gravity ?? accelerometer;
  const pull = (values: number[]): number =>
    Math.abs(new Float64Array(values).sort()[values.length >> 1] * TO_ANDROID[convention].acceleration);
  const down = pull(z);
  return down > 9 && down < 10 && pull(x) < 1.5 && pull(y) < 1.5;
}

/** The widest range among one sensor's three axes. */
function rangeOf(signal: Signal, firstAxis: number): number {
  let widest = 0;
  for (let index = firstAxis; index < firstAxis + 3; index++) {
    const values = axis(signal, index);
    let low = values[0];
    let high = low;
    for (let i = 1; i < values.length; i++) {
      if (values[i] < low) low = values[i];
      if (values[i] > high) high = values[i];
    }
    widest = Math.max(widest, high - low);
  }
  return widest;
}

/** Browsers round to 0.1, which can flatten one sensor of a still phone. So one sensor at rest is not enough. */
function isConstant(motion: Motion, signal: Signal): boolean {
  const acceleration = rangeOf(signal, 0);
  if (axesOf(signal) === 3) return acceleration < NO_CHANGE;
  const rotation = rangeOf(signal, 3);
  if (rotation < NO_CHANGE) return acceleration < NO_CHANGE || acceleration > SURELY_TURNING;
  const { x, y, z } = motion.accelerometer;
  const rounded = [x[0], y[0], z[0]].every((value) => Math.abs(value - Math.round(value * 10) / 10) < NO_CHANGE);
  return acceleration < NO_CHANGE && !(rounded && rotation < 0.2);
}

/** Why a well-formed capture can be neither learnt from nor scored. `constant` is a dead or faked sensor. */
export function whyUnusable(motion: Motion, signal: Signal): UnusableReason | undefined {
  if (isFlat(motion)) return 'flat';
  return isConstant(motion, signal) ? 'constant' : undefined;
}
