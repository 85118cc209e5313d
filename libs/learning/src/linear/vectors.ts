export function mean(values: ArrayLike<number>): number {
  let sum = 0;
  for (let i = 0; i < values.length; i++) sum += values[i];
  return sum / values.length;
}

export function innerProduct(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

/** Adds `factor` × `addend` to `target` in place. */
export function addScaled(target: Float32Array, addend: Float32Array, factor = 1): void {
  for (let i = 0; i < target.length; i++) target[i] += factor * addend[i];
}

/** Scales to unit length in place. The zero vector stays as it is. */
export function normalise(vector: Float32Array): void {
  const scale = 1 / (Math.sqrt(innerProduct(vector, vector)) || 1);
  for (let i = 0; i < vector.length; i++) vector[i] *= scale;
}

/** The unit vector along the sum of one or more vectors. */
export function meanDirection(vectors: readonly Float32Array[]): Float32Array {
  const sum = new Float32Array(vectors[0].length);
  for (const vector of vectors) addScaled(sum, vector);
  normalise(sum);
  return sum;
}

/** The positions of the `count` largest values, largest first. */
export function largest(values: ArrayLike<number>, count: number): number[] {
  const best: number[] = [];
  for (let i = 0; i < values.length; i++) {
    let at = best.length;
    while (at > 0 && values[i] > values[best[at - 1]]) at--;
    if (at >= count) continue;
    best.splice(at, 0, i);
    best.length = Math.min(best.length, count);
  }
  return best;
}
