import { dotCompactRows, rowOf, rowsOf, type CompactMatrix, type Matrix } from '#libs/kernels';
import { fusedRisk, innerProduct } from '#libs/learning';
import type { Scorer } from '../recipe.js';
import { featuresOf, packed } from './features/features.js';
import type { FusedParameters, FusedShared } from './model.js';
import { project } from './projection.js';

const GAMMA = 1.25;

/** The RBF kernel, between unit vectors. */
export function similarities(points: Matrix | CompactMatrix, prototypes: CompactMatrix): Matrix {
  const result = dotCompactRows(points, prototypes);
  const { data } = result;
  for (let i = 0; i < data.length; i++) data[i] = Math.exp(2 * GAMMA * (data[i] - 1));
  return result;
}

/** For each point, what a profile's weights multiply. */
export function svmInputs(toOwn: Matrix, toShared: Matrix): Float32Array[] {
  return rowsOf(toOwn).map((own, i) => {
    const inputs = new Float32Array(toOwn.columns + toShared.columns + 1).fill(1);
    inputs.set(own);
    inputs.set(rowOf(toShared, i), own.length);
    return inputs;
  });
}

export const fusedScorer: Scorer<FusedShared, FusedParameters> = {
  name: 'fused',
  version: 4,
  prepare: (signal) => packed(featuresOf(signal)),
  score(shared, { prototypes, weights }, captures) {
    const points = project(shared.projection, captures);
    const inputs = svmInputs(similarities(points, prototypes), similarities(points, shared.prototypes));
    return fusedRisk(inputs.map((input) => innerProduct(weights, input)));
  },
};
