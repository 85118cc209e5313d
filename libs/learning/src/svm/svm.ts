import { dotRows, fromRows, multiply, type Matrix } from '#libs/kernels';
import { kernelMatrix, type Kernel } from './kernel.js';
import { solveDual } from './smo.js';

export interface SvmOptions {
  kernel: Kernel;
  /** C, the price of a sample inside the margin. */
  cost: number;
}

export interface Svm {
  kernel: Kernel;
  /** The support vectors; for a linear kernel, the one vector that they add up to. */
  vectors: Matrix;
  weights: Float32Array;
  bias: number;
}

type Samples = readonly ArrayLike<number>[];

/** Holds the whole kernel matrix, so it suits up to a few thousand samples. */
export function fitSvm(positives: Samples, negatives: Samples, { kernel, cost }: SvmOptions): Svm {
  const samples = [...positives, ...negatives];
  const all = fromRows(samples);
  const costs = samples.map((_, i) => (i < positives.length ? cost : -cost));
  const { coefficients, bias } = solveDual(kernelMatrix(kernel, all, all), costs);
  if (kernel.type === 'linear') {
    return { kernel, vectors: multiply(fromRows([coefficients]), all), weights: Float32Array.of(1), bias };
  }
  const support = samples.filter((_, i) => coefficients[i] !== 0);
  const weights = Float32Array.from(coefficients.filter((coefficient) => coefficient !== 0));
  return { kernel, vectors: fromRows(support, all.columns), weights, bias };
}

/** Above zero on the positives' side, and ±1 on the margins. */
export function decisionValues({ kernel, vectors, weights, bias }: Svm, samples: Samples): number[] {
  const similarities = kernelMatrix(kernel, fromRows(samples, vectors.columns), vectors);
  return Array.from(dotRows(fromRows([weights]), similarities).data, (sum) => sum + bias);
}
