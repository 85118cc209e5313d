export const MOTION_FAULTS = [
  'unequal-lengths',
  'too-short',
  'too-long',
  'too-sparse',
  'wrong-time-unit',
  'sensors-apart',
  'wrong-units',
  'no-gravity',
  'implausible-values',
] as const;
export type MotionFault = (typeof MOTION_FAULTS)[number];

export interface Fault {
  /** A path inside the capture, such as `accelerometer.t`. */
  field: string;
  code: MotionFault;
  /** The cause and the fix. It holds no sensor values, so it may be logged. */
  message: string;
}
