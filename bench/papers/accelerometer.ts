import { axis, type Signal } from '#libs/signal';
import { interleaved } from '../../libs/recipes/src/papers/scale.js';

export function accelerometerAxes(signal: Signal): Float32Array[] {
  return [0, 1, 2].map((index) => axis(signal, index));
}

/** What takes the place of the modes when there is no VMD. */
export function rawChannels(signal: Signal): Float32Array {
  return interleaved(accelerometerAxes(signal));
}
