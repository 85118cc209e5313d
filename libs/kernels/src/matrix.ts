/** Row-major, and plain data so that it can be part of a model. */
export interface Matrix {
  rows: number;
  columns: number;
  data: Float32Array;
}

export function zeros(rows: number, columns: number): Matrix {
  return { rows, columns, data: new Float32Array(rows * columns) };
}

export function fromRows(rows: readonly ArrayLike<number>[], columns = rows.at(0)?.length ?? 0): Matrix {
  const matrix = zeros(rows.length, columns);
  rows.forEach((values, i) => matrix.data.set(values, i * columns));
  return matrix;
}

/** A view, not a copy. */
export function rowOf({ columns, data }: Matrix, index: number): Float32Array {
  return data.subarray(index * columns, (index + 1) * columns);
}

export function rowsOf(matrix: Matrix): Float32Array[] {
  return Array.from({ length: matrix.rows }, (_, i) => rowOf(matrix, i));
}

export function transposed({ rows, columns, data }: Matrix): Matrix {
  const result = zeros(columns, rows);
  for (let i = 0; i < rows; i++) {
    for (let j = 0; j < columns; j++) result.data[j * rows + i] = data[i * columns + j];
  }
  return result;
}
