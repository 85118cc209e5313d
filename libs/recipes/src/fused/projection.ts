import { dotCompactRows, fromRows, rowOf, rowsOf, type Matrix } from '#libs/kernels';
import { addScaled, normalise } from '#libs/learning';
import type { Example } from '../recipe.js';
import type { Projection } from './model.js';

/** In standard deviations. One wild feature must not outvote the rest. */
const CLIP = 3;

export const preparedOf = (examples: Example[]): Float32Array[] => examples.map(({ prepared }) => prepared);

export function standardise(
  { centre, scale, emphasis }: Pick<Projection, 'centre' | 'scale' | 'emphasis'>,
  features: readonly Float32Array[],
): Matrix {
  const result = fromRows(features, centre.length);
  for (const row of rowsOf(result)) {
    for (let j = 0; j < row.length; j++) {
      row[j] = emphasis[j] * Math.max(-CLIP, Math.min(CLIP, (row[j] - centre[j]) * scale[j]));
    }
  }
  return result;
}

/**
 * Damps the drifts and keeps every other direction. A projection onto a few leading directions would keep only what
 * tells the population's people apart, and lose what is particular to a newcomer.
 */
export function project(projection: Projection, features: readonly Float32Array[]): Matrix {
  const points = standardise(projection, features);
  const drift = dotCompactRows(dotCompactRows(points, projection.drifts), projection.driftsByFeature);
  rowsOf(points).forEach((point, i) => {
    addScaled(point, rowOf(drift, i), -1);
    normalise(point);
  });
  return points;
}
