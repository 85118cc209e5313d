import type { CompactMatrix } from './compact.js';
import { transposed, zeros, type Matrix } from './matrix.js';
import { kernels, Workspace } from './runtime.js';

type Operand = Matrix | CompactMatrix;
type Tile = Float32Array | Int16Array | Int8Array;

/** Operands cross into a kernel in tiles of about this many values, which fit the processor's cache. */
const TILE_VALUES = 65_536;
const MAX_TILE_ROWS = 512;
const MAX_DEPTH = 100_000;

const roundUp = (count: number, multiple: number): number => multiple * Math.ceil(count / multiple);

/** The padded length of a row, and how many rows make a tile. */
function tiling(a: Operand, b: Operand, lanes: number): { depth: number; step: number } {
  if (a.columns !== b.columns) throw new RangeError(`Cannot dot rows of ${a.columns} and ${b.columns} values`);
  if (a.columns > MAX_DEPTH) throw new RangeError(`Cannot dot rows of more than ${MAX_DEPTH} values`);
  const depth = roundUp(a.columns, lanes);
  return { depth, step: Math.min(MAX_TILE_ROWS, roundUp(TILE_VALUES / depth, 4)) };
}

function load(tile: Tile, depth: number, { columns, data }: Operand, first: number, count: number): void {
  if (depth === columns) {
    tile.set(data.subarray(first * columns, (first + count) * columns));
  } else {
    tile.fill(0, 0, count * depth);
    for (let i = 0; i < count; i++)
      tile.set(data.subarray((first + i) * columns, (first + i + 1) * columns), i * depth);
  }
}

/** `a` × `b`ᵀ: entry (i, j) is row i of `a` dotted with row j of `b`. */
export function dotRows(a: Matrix, b: Matrix): Matrix {
  const { depth, step } = tiling(a, b, 4);
  const workspace = new Workspace();
  const [left, right, out] = [step * depth, step * depth, step * step].map((length) => workspace.f32(length));
  const product = zeros(a.rows, b.rows);
  for (let i = 0; i < a.rows; i += step) {
    const height = Math.min(step, a.rows - i);
    load(left, depth, a, i, height);
    for (let j = 0; j < b.rows; j += step) {
      const width = Math.min(step, b.rows - j);
      const stride = roundUp(width, 4);
      load(right, depth, b, j, width);
      kernels().dotRows(left.byteOffset, right.byteOffset, out.byteOffset, roundUp(height, 2), stride, depth);
      for (let k = 0; k < height; k++)
        product.data.set(out.subarray(k * stride, k * stride + width), (i + k) * b.rows + j);
    }
  }
  return product;
}

export function multiply(a: Matrix, b: Matrix): Matrix {
  return dotRows(a, transposed(b));
}

/** `dotRows` in integer arithmetic, which is several times as fast. A plain `a` is first rounded to up to 16 bits. */
export function dotCompactRows(a: Operand, b: CompactMatrix): Matrix {
  const { depth, step } = tiling(a, b, 16);
  const workspace = new Workspace();
  const [floats, left, right] = [workspace.f32(depth), workspace.i16(step * depth), workspace.i8(step * depth)];
  const [scales, out] = [workspace.f32(step), workspace.f32(step * step)];
  // Each of the kernel's four 32-bit sums takes a quarter of a row's products, and a byte is at most 2⁷.
  const limit = Math.min(2 ** 15 - 1, Math.floor(2 ** 26 / depth));
  const product = zeros(a.rows, b.rows);
  for (let i = 0; i < a.rows; i += step) {
    const height = Math.min(step, a.rows - i);
    if ('scales' in a) {
      load(left, depth, a, i, height);
      scales.set(a.scales.subarray(i, i + height));
    } else {
      for (let k = 0; k < height; k++) {
        load(floats, depth, a, i + k, 1);
        scales[k] = kernels().quantise(floats.byteOffset, left.byteOffset + 2 * k * depth, depth, limit);
      }
    }
    for (let j = 0; j < b.rows; j += step) {
      const width = Math.min(step, b.rows - j);
      const stride = roundUp(width, 4);
      load(right, depth, b, j, width);
      kernels().dotByteRows(left.byteOffset, right.byteOffset, out.byteOffset, height, stride, depth);
      for (let k = 0; k < height; k++) {
        const at = (i + k) * b.rows + j;
        for (let l = 0; l < width; l++) product.data[at + l] = out[k * stride + l] * scales[k] * b.scales[j + l];
      }
    }
  }
  return product;
}

/** The values dotted with themselves at each lag below `lags`. The result is a view that the next kernel overwrites. */
export function dotLags(values: Float32Array, lags: number): Float32Array {
  const workspace = new Workspace();
  const [padded, out] = [workspace.f32(values.length + 8), workspace.f32(lags)];
  padded.fill(0, values.length).set(values);
  kernels().dotLags(padded.byteOffset, out.byteOffset, values.length, roundUp(lags, 4));
  return out;
}
