import {
  axis,
  type CaptureKind,
  type Mode,
  permutationEntropy,
  SAMPLES,
  type Signal,
  STATISTICS,
  vmd,
  windowStatistics,
} from '#libs/signal';
import { interleaved } from '../papers/scale.js';

/** Five of the six modes of each accelerometer axis, as 15 interleaved channels. */
export function denoisedModes(signal: Signal): Float32Array {
  return interleaved(vmd([0, 1, 2].map((index) => axis(signal, index))).flatMap(withoutNoise));
}

/** The network needs a fixed number of channels, so exactly one mode goes: that of the highest permutation entropy. */
function withoutNoise(modes: Mode[]): Float32Array[] {
  const entropies = modes.map(({ values }) => permutationEntropy(values));
  return modes.toSpliced(entropies.lastIndexOf(Math.max(...entropies)), 1).map(({ values }) => values);
}

/** What label refactoring sees of a capture: each channel's nine statistics, averaged over its windows. */
export function channelStatistics(capture: Float32Array, kind: CaptureKind): Float32Array {
  const channels = capture.length / SAMPLES;
  const means = new Float32Array(channels * STATISTICS.length);
  const values = new Float32Array(SAMPLES);
  for (let c = 0; c < channels; c++) {
    for (let t = 0; t < SAMPLES; t++) values[t] = capture[t * channels + c];
    const windows = windowStatistics(values, kind);
    for (const window of windows) {
      window.forEach((value, s) => (means[c * STATISTICS.length + s] += value / windows.length));
    }
  }
  return means;
}
