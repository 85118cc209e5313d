import { EigenvalueDecomposition } from 'ml-matrix';
import { dotRows, fromRows, multiply, rowsOf, zeros, type Matrix } from '#libs/kernels';
import type { Random } from '../random.js';
import { addScaled, innerProduct, normalise } from './vectors.js';

const POWER_ITERATIONS = 3;
/** A row with less than this share of its energy outside the earlier rows holds only rounding noise. */
const NEGLIGIBLE = 1e-8;

/** Gram–Schmidt, in place. Rows that add no direction become zero. */
function orthonormalise(matrix: Matrix): Matrix {
  const rows = rowsOf(matrix);
  rows.forEach((row, i) => {
    const energy = innerProduct(row, row);
    for (const earlier of rows.slice(0, i)) addScaled(row, earlier, -innerProduct(row, earlier));
    if (innerProduct(row, row) > NEGLIGIBLE * energy) normalise(row);
    else row.fill(0);
  });
  return matrix;
}

/**
 * Approximates the largest eigenvalues of a scatter matrix, largest first, and their vectors, by subspace iteration.
 * Decomposing a thousand columns in full would take many times as long.
 */
export function leadingEigenvectors(
  scatter: Matrix,
  count: number,
  random: Random,
): { values: number[]; vectors: Matrix } {
  let basis = zeros(Math.min(count, scatter.rows), scatter.columns);
  basis.data = basis.data.map(() => random.normal());
  for (let i = 0; i < POWER_ITERATIONS; i++) basis = orthonormalise(dotRows(basis, scatter));

  const reduced = rowsOf(dotRows(dotRows(basis, scatter), basis)).map((row) => [...row]);
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(reduced, { assumeSymmetric: true });
  return {
    values: realEigenvalues.toReversed().map((value) => Math.max(0, value)),
    vectors: multiply(fromRows(eigenvectorMatrix.transpose().to2DArray().reverse()), basis),
  };
}
