import { dotRows, fromRows, transposed, type Matrix } from '#libs/kernels';
import { solveSymmetric } from '../linear/cholesky.js';

/** All that the solver needs of some samples of one class. Groups add up, so leaving one out costs only a solve. */
export interface SampleGroup {
  count: number;
  sum: Float32Array;
  products: Float32Array;
}

/** Keeps the equations solvable when basis vectors coincide, as a share of each diagonal entry. */
const JITTER = 1e-5;

/** Each input is a sample's kernel value with every basis vector, then a 1 for the bias. */
export function sampleGroup(inputs: readonly Float32Array[], size: number): SampleGroup {
  const columns = transposed(fromRows(inputs, size));
  const products = dotRows(columns, columns).data;
  return { count: inputs.length, sum: products.subarray(size * (size - 1)), products };
}

/**
 * A least-squares SVM whose decision is a weighted sum over a given basis, not over its samples, so that the model
 * holds none of them. `basisGram` is the kernel between the basis vectors. Returns their weights, then the bias.
 */
export function fitLeastSquaresSvm(
  positives: SampleGroup,
  negatives: readonly SampleGroup[],
  basisGram: Matrix,
  costs: { positive: number; negative: number },
): Float32Array {
  const size = basisGram.rows + 1;
  const curvature = new Float64Array(size * size);
  const pull = new Float64Array(size);
  const add = ({ products, sum }: SampleGroup, label: number, cost: number): void => {
    for (let i = 0; i < size; i++) {
      pull[i] += cost * label * sum[i];
      for (let at = i * size; at <= i * size + i; at++) curvature[at] += cost * products[at];
    }
  };
  add(positives, 1, costs.positive);
  for (const group of negatives) add(group, -1, costs.negative);
  for (let i = 0; i < basisGram.rows; i++) {
    for (let j = 0; j <= i; j++) curvature[i * size + j] += basisGram.data[i * basisGram.columns + j];
  }
  for (let i = 0; i < size; i++) curvature[i * size + i] += JITTER * (1 + curvature[i * size + i]);
  return new Float32Array(solveSymmetric(curvature, pull));
}
