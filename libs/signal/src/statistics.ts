import { type CaptureKind, SAMPLE_INTERVAL_MS } from './signal.js';

/** Table 2 of Zhu et al., in its order. */
export const STATISTICS = [
  'rms',
  'mean',
  'standardDeviation',
  'variance',
  'range',
  'kurtosis',
  'skewness',
  'averageDeviation',
  'permutationEntropy',
] as const;

const WINDOW_MS = 200;

/**
 * Bandt and Pompe's permutation entropy: how evenly the runs of `order` neighbouring values spread over their possible
 * orderings, from 0 (always the same one) to 1. Equal values count as rising.
 */
export function permutationEntropy(values: Float32Array, order = 3): number {
  let orderings = 1;
  for (let i = 2; i <= order; i++) orderings *= i;
  const counts = new Uint32Array(orderings);
  const runs = values.length - order + 1;
  for (let start = 0; start < runs; start++) counts[lehmerCode(values, start, order)]++;

  let entropy = 0;
  for (const count of counts) if (count > 0) entropy -= (count / runs) * Math.log(count / runs);
  return entropy / Math.log(orderings);
}

/** Numbers the orderings of a run from 0 to order! − 1. */
function lehmerCode(values: Float32Array, start: number, order: number): number {
  const end = start + order;
  let code = 0;
  for (let i = start; i < end - 1; i++) {
    code *= end - i;
    for (let j = i + 1; j < end; j++) code += Number(values[j] < values[i]);
  }
  return code;
}

/** The nine `STATISTICS`, by the paper's formulas. Constant values have a kurtosis and a skewness of zero. */
export function statistics(values: Float32Array): number[] {
  const { length } = values;
  let [mean, low, high] = [0, Infinity, -Infinity];
  for (const value of values) {
    mean += value;
    low = Math.min(low, value);
    high = Math.max(high, value);
  }
  mean /= length;

  let [absolutes, squares, cubes, fourths] = [0, 0, 0, 0];
  for (const value of values) {
    const offset = value - mean;
    const square = offset * offset;
    absolutes += Math.abs(offset);
    squares += square;
    cubes += square * offset;
    fourths += square * square;
  }
  const variance = squares / length;
  const deviation = Math.sqrt(squares / (length - 1));
  const inverse = high > low ? 1 / deviation : 0;
  return [
    Math.sqrt(variance + mean * mean),
    mean,
    deviation,
    variance,
    high - low,
    (fourths / length) * inverse ** 4,
    (cubes / length) * inverse ** 3,
    absolutes / length,
    permutationEntropy(values),
  ];
}

/** The statistics of each 0.2 s window; windows overlap by half. */
export function windowStatistics(values: Float32Array, kind: CaptureKind): number[][] {
  const size = WINDOW_MS / SAMPLE_INTERVAL_MS[kind];
  const step = size / 2;
  const length = Math.floor((values.length - size) / step) + 1;
  return Array.from({ length }, (_, i) => statistics(values.subarray(i * step, i * step + size)));
}
