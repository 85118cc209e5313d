import { dotRows, type Matrix } from '#libs/kernels';

export type Kernel = { type: 'linear' } | { type: 'rbf'; gamma: number };

function squaredLengths({ rows, columns, data }: Matrix): Float64Array {
  const lengths = new Float64Array(rows);
  for (let i = 0; i < rows; i++) {
    let sum = 0;
    for (let at = i * columns; at < (i + 1) * columns; at++) sum += data[at] * data[at];
    lengths[i] = sum;
  }
  return lengths;
}

/** From every row of `a` to every row of `b`. */
export function squaredDistances(a: Matrix, b: Matrix): Matrix {
  const result = dotRows(a, b);
  const { data } = result;
  const [left, right] = [squaredLengths(a), squaredLengths(b)];
  for (let i = 0, at = 0; i < a.rows; i++) {
    for (let j = 0; j < b.rows; j++, at++) data[at] = Math.max(0, left[i] + right[j] - 2 * data[at]);
  }
  return result;
}

/** The kernel's value for every row of `a` with every row of `b`. */
export function kernelMatrix(kernel: Kernel, a: Matrix, b: Matrix): Matrix {
  if (kernel.type === 'linear') return dotRows(a, b);
  const result = squaredDistances(a, b);
  const { data } = result;
  for (let at = 0; at < data.length; at++) data[at] = Math.exp(-kernel.gamma * data[at]);
  return result;
}
