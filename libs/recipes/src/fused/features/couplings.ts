import { dotRows, rowOf, zeros } from '#libs/kernels';
import { invertSymmetric } from '#libs/learning';
import { SAMPLES } from '#libs/signal';

/** Added to the correlations' diagonal, so that channels which copy each other can still be inverted. */
const RIDGE = 0.05;

/**
 * Partial correlations among the channels' levels, slopes and bends: how each pair is linked once all the others are
 * accounted for. They describe the linkage of phone and body more than the movement that drives it.
 */
export function couplings(channels: Float32Array[], out: number[]): void {
  const size = 3 * channels.length;
  const series = zeros(size, SAMPLES - 2);
  channels.forEach((channel, i) => {
    const [level, slope, bend] = [0, 1, 2].map((order) => rowOf(series, 3 * i + order));
    for (let t = 0; t < SAMPLES - 2; t++) {
      level[t] = channel[t + 1];
      slope[t] = channel[t + 2] - channel[t];
      bend[t] = channel[t + 2] - 2 * channel[t + 1] + channel[t];
    }
  });

  const correlations = new Float64Array(dotRows(series, series).data);
  toUnitDiagonal(correlations, size);
  for (let i = 0; i < size; i++) correlations[i * size + i] = 1 + RIDGE;
  const precision = invertSymmetric(correlations, size);
  for (let i = 0; i < size; i++) out.push(Math.log(precision[i * size + i]));
  toUnitDiagonal(precision, size);
  for (let i = 0; i < size; i++) for (let j = 0; j < i; j++) out.push(precision[i * size + j]);
}

function toUnitDiagonal(matrix: Float64Array, size: number): void {
  for (let i = 0; i < size; i++) {
    const scale = 1 / Math.sqrt(matrix[i * size + i] + 1e-12);
    for (let j = 0; j < size; j++) {
      matrix[i * size + j] *= scale;
      matrix[j * size + i] *= scale;
    }
  }
}
