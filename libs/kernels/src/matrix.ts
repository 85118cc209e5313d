import { kernels, Workspace } from './runtime.js';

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

/** Operands cross into the kernel in tiles of about this many values, which fit the processor's cache. */
const TILE_VALUES = 65_536;
const MAX_TILE_ROWS = 512;
const MAX_DEPTH = 200_000;

const padded = (count: number): number => 4 * Math.ceil(count / 4);

function loadTile(tile: Float32Array, matrix: Matrix, first: number, count: number): void {
  const { columns, data } = matrix;
  const depth = padded(columns);
  if (depth === columns) {
    tile.set(data.subarray(first * columns, (first + count) * columns));
  } else {
    tile.fill(0, 0, count * depth);
    for (let i = 0; i < count; i++) tile.set(rowOf(matrix, first + i), i * depth);
  }
}

/** `a` × `b`ᵀ: entry (i, j) is row i of `a` dotted with row j of `b`. */
export function dotRows(a: Matrix, b: Matrix): Matrix {
  if (a.columns !== b.columns) throw new RangeError(`Cannot dot rows of ${a.columns} and ${b.columns} values`);
  if (a.columns > MAX_DEPTH) throw new RangeError(`Cannot dot rows of more than ${MAX_DEPTH} values`);
  const depth = padded(a.columns);
  const step = Math.min(MAX_TILE_ROWS, padded(TILE_VALUES / depth));
  const workspace = new Workspace();
  const [left, right, out] = [step * depth, step * depth, step * step].map((length) => workspace.f32(length));
  const product = zeros(a.rows, b.rows);
  for (let i = 0; i < a.rows; i += step) {
    const height = Math.min(step, a.rows - i);
    loadTile(left, a, i, height);
    for (let j = 0; j < b.rows; j += step) {
      const width = Math.min(step, b.rows - j);
      const stride = padded(width);
      loadTile(right, b, j, width);
      kernels().dotRows(left.byteOffset, right.byteOffset, out.byteOffset, height + (height % 2), stride, depth);
      for (let k = 0; k < height; k++) {
        product.data.set(out.subarray(k * stride, k * stride + width), (i + k) * b.rows + j);
      }
    }
  }
  return product;
}

export function multiply(a: Matrix, b: Matrix): Matrix {
  return dotRows(a, transposed(b));
}
