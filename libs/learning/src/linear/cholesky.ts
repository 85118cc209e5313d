// These work in place on flat arrays because they run for every capture and dozens of times for every profile.

/** Overwrites the lower triangle of a symmetric positive definite matrix with L, where the matrix is L·Lᵀ. */
function factorise(a: Float64Array, size: number): void {
  for (let i = 0; i < size; i++) {
    const row = i * size;
    for (let j = 0; j <= i; j++) {
      const above = j * size;
      let rest = a[row + j];
      for (let k = 0; k < j; k++) rest -= a[row + k] * a[above + k];
      a[row + j] = j < i ? rest / a[above + j] : Math.sqrt(rest);
    }
  }
}

/** Overwrites `x` with the solution of L·Lᵀ·solution = x. */
function substitute(factor: Float64Array, x: Float64Array): void {
  const size = x.length;
  for (let i = 0; i < size; i++) {
    let rest = x[i];
    for (let k = 0; k < i; k++) rest -= factor[i * size + k] * x[k];
    x[i] = rest / factor[i * size + i];
  }
  for (let i = size - 1; i >= 0; i--) {
    const solved = (x[i] /= factor[i * size + i]);
    for (let k = 0; k < i; k++) x[k] -= factor[i * size + k] * solved;
  }
}

/** Solves A·x = b for a symmetric positive definite A, which it destroys. */
export function solveSymmetric(a: Float64Array, b: Float64Array): Float64Array {
  const x = b.slice();
  factorise(a, x.length);
  substitute(a, x);
  return x;
}

/** Inverts a symmetric positive definite matrix, which it destroys. */
export function invertSymmetric(a: Float64Array, size: number): Float64Array {
  const inverse = new Float64Array(size * size);
  factorise(a, size);
  for (let i = 0; i < size; i++) {
    inverse[i * size + i] = 1;
    substitute(a, inverse.subarray(i * size, (i + 1) * size));
  }
  return inverse;
}
