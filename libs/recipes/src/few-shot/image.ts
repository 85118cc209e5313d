import { axesOf, axis, type Signal } from '#libs/signal';
import { interleaved } from '../papers/scale.js';

/** The axis in each row of the image. Any three of the six are neighbours somewhere, so a 3 × 3 filter sees them together. */
export const IMAGE_ROWS = [0, 1, 2, 3, 4, 5, 0, 2, 4, 5, 1, 3, 0, 4, 1, 2, 5, 3, 0, 2, 0, 5, 1, 3, 4];

/** The 25 × 150 signal image, sample by sample. Without a gyroscope, the accelerometer fills its rows too. */
export function signalImage(signal: Signal): Float32Array {
  return interleaved(IMAGE_ROWS.map((index) => axis(signal, index % axesOf(signal))));
}
