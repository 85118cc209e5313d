import type { CompactMatrix } from './compact.js';
import { transposed, zeros, type Matrix } from './matrix.js';
import { kernels, Workspace } from './runtime.js';

type Operand = Matrix | CompactMatrix;

/** Operands cross into the kernel in tiles of about this many values, which fit the processor's cache. */
const TILE_VALUES = 65_536;
const MAX_TILE_ROWS = 512;
const MAX_DEPTH = 200_000;

const padded = (count: number): number => 4 * Math.ceil(count / 4);

function copyRows(tile: Float32Array | Int8Array, { columns, data }: Operand, first: number, count: number): void {
  const depth = padded(columns);
  if (depth === columns) {
    tile.set(data.subarray(first * columns, (first + count) * columns));
  } else {
    tile.fill(0, 0, count * depth);
    for (let i = 0; i < count; i++)
      tile.set(data.subarray((first + i) * columns, (first + i + 1) * columns), i * depth);
  }
}

function rescale({ rows, columns, data }: Matrix, a: Operand, b: Operand): void {
  const [left, right] = [a, b].map((operand) => ('scales' in operand ? operand.scales : undefined));
  if (!left && !right) return;
  for (let i = 0; i < rows; i++) {
    for (let j = 0; j < columns; j++) data[i * columns + j] *= (left?.[i] ?? 1) * (right?.[j] ?? 1);
  }
}

/** `a` × `b`ᵀ: entry (i, j) is row i of `a` dotted with row j of `b`. */
export function dotRows(a: Operand, b: Operand): Matrix {
  if (a.columns !== b.columns) throw new RangeError(`Cannot dot rows of ${a.columns} and ${b.columns} values`);
  if (a.columns > MAX_DEPTH) throw new RangeError(`Cannot dot rows of more than ${MAX_DEPTH} values`);
  const depth = padded(a.columns);
  const step = Math.min(MAX_TILE_ROWS, padded(TILE_VALUES / depth));
  const workspace = new Workspace();
  const [left, right, out] = [step * depth, step * depth, step * step].map((length) => workspace.f32(length));
  const bytes = workspace.i8(step * depth);
  const load = (tile: Float32Array, operand: Operand, first: number): number => {
    const count = Math.min(step, operand.rows - first);
    copyRows('scales' in operand ? bytes : tile, operand, first, count);
    if ('scales' in operand) kernels().widen(bytes.byteOffset, tile.byteOffset, count * depth);
    return count;
  };

  const product = zeros(a.rows, b.rows);
  for (let i = 0; i < a.rows; i += step) {
    const height = load(left, a, i);
    for (let j = 0; j < b.rows; j += step) {
      const width = load(right, b, j);
      const stride = padded(width);
      kernels().dotRows(left.byteOffset, right.byteOffset, out.byteOffset, height + (height % 2), stride, depth);
      for (let k = 0; k < height; k++) {
        product.data.set(out.subarray(k * stride, k * stride + width), (i + k) * b.rows + j);
      }
    }
  }
  rescale(product, a, b);
  return product;
}

export function multiply(a: Matrix, b: Matrix): Matrix {
  return dotRows(a, transposed(b));
}
