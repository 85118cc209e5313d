import { type Classifier, type Labelled, sigmoid } from './classifier.js';

const MAX_NEWTON_STEPS = 50;
const GRADIENT_TOLERANCE = 1e-4;

/**
 * Logistic regression with an L2 penalty of ½‖w‖² and a free intercept, by truncated Newton steps: conjugate gradients
 * solve for each step, so the Hessian is never formed. The intercept is the last weight.
 */
export function fitLogisticRegression(examples: readonly Labelled[]): Classifier {
  const rows = examples.map(({ features }) => features);
  const targets = examples.map(({ positive }) => Number(positive));
  let weights: Float64Array = new Float64Array(rows[0].length + 1);

  for (let step = 0; step < MAX_NEWTON_STEPS; step++) {
    const fitted = rows.map((row) => sigmoid(logOdds(weights, row)));
    const gradient = penalisedSum(weights, rows, (i) => fitted[i] - targets[i]);
    if (Math.sqrt(inner(gradient, gradient)) < GRADIENT_TOLERANCE) break;

    const timesHessian = (vector: Float64Array): Float64Array =>
      penalisedSum(vector, rows, (i) => fitted[i] * (1 - fitted[i]) * logOdds(vector, rows[i]));
    const uphill = conjugateGradients(timesHessian, gradient);
    const before = objective(weights, examples);
    let length = 1;
    while (length > 1e-6 && objective(plus(weights, -length, uphill), examples) > before) length /= 2;
    weights = plus(weights, -length, uphill);
  }
  return (features) => sigmoid(logOdds(weights, features));
}

function logOdds(weights: Float64Array, row: Float32Array): number {
  let sum = weights[row.length];
  for (let j = 0; j < row.length; j++) sum += weights[j] * row[j];
  return sum;
}

function objective(weights: Float64Array, examples: readonly Labelled[]): number {
  const slopes = weights.subarray(0, -1);
  return examples.reduce(
    (sum, { features, positive }) => {
      const margin = (positive ? 1 : -1) * logOdds(weights, features);
      return sum + Math.max(0, -margin) + Math.log1p(Math.exp(-Math.abs(margin)));
    },
    inner(slopes, slopes) / 2,
  );
}

/** The penalty's gradient at `weights` plus a weighted sum of the rows, each ending in a 1 for the intercept. */
function penalisedSum(
  weights: Float64Array,
  rows: readonly Float32Array[],
  factorOf: (index: number) => number,
): Float64Array {
  const sum = weights.with(-1, 0);
  rows.forEach((row, i) => {
    const factor = factorOf(i);
    for (let j = 0; j < row.length; j++) sum[j] += factor * row[j];
    sum[row.length] += factor;
  });
  return sum;
}

/** Solves `multiply(x) = target` to a tenth of the target's length, which is all that a Newton step needs. */
function conjugateGradients(multiply: (vector: Float64Array) => Float64Array, target: Float64Array): Float64Array {
  let solution: Float64Array = new Float64Array(target.length);
  let [residual, direction, error] = [target, target, inner(target, target)];
  const enough = error / 100;
  for (let i = 0; i < target.length && error > enough; i++) {
    const product = multiply(direction);
    const length = error / inner(direction, product);
    solution = plus(solution, length, direction);
    residual = plus(residual, -length, product);
    const previous = error;
    error = inner(residual, residual);
    direction = plus(residual, error / previous, direction);
  }
  return solution;
}

function inner(a: Float64Array, b: Float64Array): number {
  return a.reduce((sum, value, j) => sum + value * b[j], 0);
}

function plus(a: Float64Array, factor: number, b: Float64Array): Float64Array {
  return a.map((value, j) => value + factor * b[j]);
}
