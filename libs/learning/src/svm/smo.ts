import { rowOf, type Matrix } from '#libs/kernels';

/** The decision value of x is Σ `coefficients`[i] · K(sample i, x) + `bias`. */
export interface DualSolution {
  coefficients: Float64Array;
  bias: number;
}

/** Stands in for the curvature between two identical samples. */
const LEAST_CURVATURE = 1e-12;

/**
 * Solves the soft-margin SVM's dual by sequential minimal optimisation, choosing each pair by second-order gain as
 * LIBSVM does. `costs` holds each sample's C, negated for the negative class.
 */
export function solveDual(gram: Matrix, costs: ArrayLike<number>, tolerance = 1e-3): DualSolution {
  const count = gram.rows;
  const coefficients = new Float64Array(count);
  const upper = Float64Array.from(costs, (cost) => Math.max(cost, 0));
  const lower = Float64Array.from(costs, (cost) => Math.min(cost, 0));
  const diagonal = coefficients.map((_, i) => gram.data[i * count + i]);
  /** Each label minus its decision value without the bias. */
  const residuals = Float64Array.from(costs, Math.sign);
  let highest = 0;
  let lowest = 0;

  for (let budget = 10_000 + 100 * count; budget > 0; budget--) {
    let rising = -1;
    highest = -Infinity;
    for (let k = 0; k < count; k++) {
      if (residuals[k] > highest && coefficients[k] < upper[k]) highest = residuals[(rising = k)];
    }
    if (rising < 0) return { coefficients, bias: -1 };

    const risingRow = rowOf(gram, rising);
    let falling = -1;
    let bestGain = 0;
    let step = 0;
    lowest = Infinity;
    for (let k = 0; k < count; k++) {
      if (coefficients[k] <= lower[k]) continue;
      if (residuals[k] < lowest) lowest = residuals[k];
      const gap = highest - residuals[k];
      if (gap <= 0) continue;
      const curvature = Math.max(diagonal[rising] + diagonal[k] - 2 * risingRow[k], LEAST_CURVATURE);
      if (gap * gap > bestGain * curvature) {
        falling = k;
        step = gap / curvature;
        bestGain = gap * step;
      }
    }
    if (lowest === Infinity) return { coefficients, bias: 1 };
    if (falling < 0 || highest - lowest < tolerance) break;

    const headroom = upper[rising] - coefficients[rising];
    const legroom = coefficients[falling] - lower[falling];
    step = Math.min(step, headroom, legroom);
    // Landing exactly on a bound keeps rounding from offering the same sample again.
    coefficients[rising] = step === headroom ? upper[rising] : coefficients[rising] + step;
    coefficients[falling] = step === legroom ? lower[falling] : coefficients[falling] - step;
    const fallingRow = rowOf(gram, falling);
    for (let k = 0; k < count; k++) residuals[k] -= step * (risingRow[k] - fallingRow[k]);
  }
  return { coefficients, bias: (highest + lowest) / 2 };
}
