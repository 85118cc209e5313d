/** Every capture is resampled to this many samples per axis. */
export const SAMPLES = 150;

/** `open` is 3 s at 50 Hz as an app opens; `tap` is 1.5 s at 100 Hz around a tap. */
export const CAPTURE_KINDS = ['open', 'tap'] as const;
export type CaptureKind = (typeof CAPTURE_KINDS)[number];

export const SAMPLE_INTERVAL_MS: Record<CaptureKind, number> = { open: 20, tap: 10 };

export const CONVENTIONS = ['android', 'core-motion', 'w3c'] as const;
export type Convention = (typeof CONVENTIONS)[number];

/** One sensor's readings as the phone gave them; `t` is in milliseconds since the capture began. */
export interface Readings {
  t: number[];
  x: number[];
  y: number[];
  z: number[];
}

/** The motion in one capture, before conversion and resampling. */
export interface Motion {
  kind: CaptureKind;
  convention: Convention;
  /** Gravity included. */
  accelerometer: Readings;
  gyroscope?: Readings;
  gravity?: Readings;
}

/**
 * A capture in Android's units on a regular grid: one row of `SAMPLES` values per axis.
 * The accelerometer's x, y and z come first, then the gyroscope's if there is one.
 */
export type Signal = Float32Array;

/** 3 for the accelerometer alone, 6 with a gyroscope. */
export type Axes = 3 | 6;

export function axesOf(signal: Signal): Axes {
  return signal.length === 6 * SAMPLES ? 6 : 3;
}

export function axis(signal: Signal, index: number): Float32Array {
  return signal.subarray(index * SAMPLES, (index + 1) * SAMPLES);
}

/** Leaves out the gyroscope for a model that has none. */
export function withAxes(signal: Signal, axes: Axes): Signal {
  return signal.subarray(0, axes * SAMPLES);
}
