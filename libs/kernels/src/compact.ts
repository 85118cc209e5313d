import { rowsOf, type Matrix } from './matrix.js';

/** A matrix in a quarter of the space: each row is its bytes times its scale. */
export interface CompactMatrix {
  rows: number;
  columns: number;
  data: Int8Array;
  scales: Float32Array;
}

export function compact(matrix: Matrix): CompactMatrix {
  const { rows, columns } = matrix;
  const data = new Int8Array(rows * columns);
  const scales = Float32Array.from(rowsOf(matrix), (row, i) => {
    let largest = 0;
    for (let j = 0; j < columns; j++) largest = Math.max(largest, Math.abs(row[j]));
    const scale = largest / 127 || 1;
    for (let j = 0; j < columns; j++) data[i * columns + j] = Math.round(row[j] / scale);
    return scale;
  });
  return { rows, columns, data, scales };
}
