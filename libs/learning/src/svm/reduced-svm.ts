import { dotRows, fromRows, rowsOf, transposed, type Matrix } from '#libs/kernels';
import { solveSymmetric } from '../linear/cholesky.js';
import { innerProduct } from '../linear/vectors.js';

export interface ReducedSample {
  /** The kernel's value with each basis vector, then a 1 for the bias. */
  similarities: Float32Array;
  label: 1 | -1;
  cost: number;
}

const MAX_NEWTON_STEPS = 4;
/** Keeps the equations solvable when basis vectors coincide, as a share of each diagonal entry. */
const JITTER = 1e-4;

/** Weighted least squares on the samples, with the kernel's norm as the penalty. */
function newtonStep(samples: readonly ReducedSample[], basisGram: Matrix): Float32Array {
  const size = basisGram.rows + 1;
  const design = fromRows(
    samples.map(({ similarities }) => similarities),
    size,
  );
  const pull = new Float64Array(size);
  rowsOf(design).forEach((row, i) => {
    const { label, cost } = samples[i];
    const root = Math.sqrt(cost);
    for (let j = 0; j < size; j++) {
      pull[j] += cost * label * row[j];
      row[j] *= root;
    }
  });
  const columns = transposed(design);
  const curvature = new Float64Array(dotRows(columns, columns).data);
  rowsOf(basisGram).forEach((row, i) => {
    for (let j = 0; j <= i; j++) curvature[i * size + j] += row[j];
  });
  for (let i = 0; i < size; i++) curvature[i * size + i] += JITTER * (1 + curvature[i * size + i]);
  return new Float32Array(solveSymmetric(curvature, pull));
}

/**
 * An SVM whose decision is a weighted sum over a given basis instead of over its support vectors, so that the model
 * holds no training sample. It minimises the squared hinge loss by Newton's method and returns the weights, bias last.
 */
export function fitReducedSvm(samples: readonly ReducedSample[], basisGram: Matrix): Float32Array {
  let active = samples;
  for (let step = 1; ; step++) {
    const weights = newtonStep(active, basisGram);
    const inside = samples.filter(({ similarities, label }) => label * innerProduct(weights, similarities) < 1);
    if (step === MAX_NEWTON_STEPS || inside.length === 0 || inside.length === active.length) return weights;
    active = inside;
  }
}
