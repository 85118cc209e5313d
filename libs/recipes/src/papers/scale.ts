import { columnMoments } from '#libs/learning';

/** Brings each channel of a network's input, or each feature, to zero mean and unit variance. */
export interface Scale {
  mean: Float32Array;
  factor: Float32Array;
}

/** Keeps a channel that barely varied, such as a dead unit, from being blown up. */
const LEAST_DEVIATION = 1e-3;

/** Each row holds the channels in turn, over and over. */
export function fitScale(rows: readonly Float32Array[], channels = rows[0].length): Scale {
  const { mean, variance } = columnMoments(rows);
  const [first, second] = [new Float64Array(channels), new Float64Array(channels)];
  const repeats = mean.length / channels;
  mean.forEach((value, at) => {
    first[at % channels] += value / repeats;
    second[at % channels] += (variance[at] + value * value) / repeats;
  });
  return {
    mean: Float32Array.from(first),
    factor: Float32Array.from(
      second,
      (square, c) => 1 / (Math.sqrt(Math.max(0, square - first[c] ** 2)) + LEAST_DEVIATION),
    ),
  };
}

export function scaled({ mean, factor }: Scale, row: Float32Array): Float32Array {
  const result = new Float32Array(row.length);
  for (let at = 0; at < row.length;) {
    for (let c = 0; c < mean.length; c++, at++) result[at] = (row[at] - mean[c]) * factor[c];
  }
  return result;
}

/** Equally long channels as one row, sample by sample: the layout that the networks take. */
export function interleaved(channels: readonly Float32Array[]): Float32Array {
  const row = new Float32Array(channels.length * channels[0].length);
  channels.forEach((values, c) => {
    for (let t = 0; t < values.length; t++) row[t * channels.length + c] = values[t];
  });
  return row;
}
