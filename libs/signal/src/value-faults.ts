import type { Fault, MotionFault } from './fault.js';
import type { Convention, Readings } from './signal.js';
import { STANDARD_GRAVITY, TO_ANDROID } from './units.js';

/** Above the widest ranges of phones' sensors, 32 g and 4,000 deg/s an axis. In m/s² and rad/s. */
const MAX_ACCELERATION = 600;
const MAX_ROTATION = 125;
/** Jogging with the phone in a pocket averages under 6 rad/s. */
const MAX_MEAN_ROTATION = 15;
/** The steady part of the acceleration, in m/s², when gravity is in it. */
const MIN_PULL = 5;
const MAX_PULL = 35;
const PARTS = 3;

interface Sizes {
  peak: number;
  mean: number;
  /** The size of the mean vector, taken in parts so that turning the phone over does not cancel gravity. */
  pull: number;
}

function sizesOf({ x, y, z }: Readings): Sizes {
  const sizes = { peak: 0, mean: 0, pull: 0 };
  for (let part = 1, i = 0; part <= PARTS; part++) {
    let sumX = 0;
    let sumY = 0;
    let sumZ = 0;
    for (; i < (part * x.length) / PARTS; i++) {
      const size = Math.sqrt(x[i] * x[i] + y[i] * y[i] + z[i] * z[i]);
      if (size > sizes.peak) sizes.peak = size;
      sizes.mean += size / x.length;
      sumX += x[i];
      sumY += y[i];
      sumZ += z[i];
    }
    sizes.pull += Math.hypot(sumX, sumY, sumZ) / x.length;
  }
  return sizes;
}

/** Acceleration without gravity can also come to about 1, but over a whole capture it swings about zero. */
function pullsOneG({ x, y, z }: Readings, pull: number): boolean {
  const [meanX, meanY, meanZ] = [x, y, z].map((values) => values.reduce((sum, value) => sum + value) / values.length);
  return pull > 0.7 && pull < 1.5 && Math.hypot(meanX, meanY, meanZ) > pull / 2;
}

const IMPLAUSIBLE = 'The values are beyond what a phone measures. Check their units and how they were parsed.';

export function accelerationFault(field: string, readings: Readings, convention: Convention): Fault | undefined {
  const fault = (code: MotionFault, message: string): Fault => ({ field, code, message });
  const { peak, pull } = sizesOf(readings);
  const unit = Math.abs(TO_ANDROID[convention].acceleration);
  const fits = (scale: number): boolean =>
    pull * scale >= MIN_PULL && pull * scale <= MAX_PULL && peak * scale <= MAX_ACCELERATION;
  if (fits(unit)) return undefined;

  if (convention === 'core-motion' && fits(1)) {
    return fault('wrong-units', 'The values look like m/s², and "core-motion" is in g. Use "android" or "w3c".');
  }
  if (convention !== 'core-motion' && fits(STANDARD_GRAVITY) && pullsOneG(readings, pull)) {
    return fault(
      'wrong-units',
      `The values look like g, and "${convention}" is in m/s². Use "core-motion" for iOS's values, or convert them.`,
    );
  }
  return pull * unit < MIN_PULL && peak * unit <= MAX_ACCELERATION
    ? fault('no-gravity', 'Gravity is missing. Send the acceleration including gravity, not the linear or user one.')
    : fault('implausible-values', IMPLAUSIBLE);
}

export function rotationFault(field: string, readings: Readings, convention: Convention): Fault | undefined {
  const { peak, mean } = sizesOf(readings);
  const fits = (scale: number): boolean => mean * scale <= MAX_MEAN_ROTATION && peak * scale <= MAX_ROTATION;
  if (fits(TO_ANDROID[convention].rotation)) return undefined;
  if (!fits(TO_ANDROID.w3c.rotation)) return { field, code: 'implausible-values', message: IMPLAUSIBLE };
  return {
    field,
    code: 'wrong-units',
    message: `The values look like deg/s, and "${convention}" is in rad/s. Use "w3c" for a browser's values, or convert them.`,
  };
}
