/**
 * Solves A·x = b for a symmetric positive definite A, whose lower triangle it overwrites with the Cholesky factor.
 * It works on flat arrays because profile training solves dozens of these, and ml-matrix would copy each several times.
 */
export function solveSymmetric(a: Float64Array, b: Float64Array): Float64Array {
  const size = b.length;
  const x = b.slice();
  for (let i = 0; i < size; i++) {
    const row = i * size;
    for (let j = 0; j <= i; j++) {
      const above = j * size;
      let rest = a[row + j];
      for (let k = 0; k < j; k++) rest -= a[row + k] * a[above + k];
      a[row + j] = j < i ? rest / a[above + j] : Math.sqrt(rest);
    }
    for (let k = 0; k < i; k++) x[i] -= a[row + k] * x[k];
    x[i] /= a[row + i];
  }
  for (let i = size - 1; i >= 0; i--) {
    x[i] /= a[i * size + i];
    for (let k = 0; k < i; k++) x[k] -= a[i * size + k] * x[i];
  }
  return x;
}
