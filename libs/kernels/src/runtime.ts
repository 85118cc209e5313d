import { WASM_BASE64 } from './generated/wasm.js';

/** What `assembly/index.ts` exports. Arrays are passed as byte addresses. */
export interface Kernels {
  memory: WebAssembly.Memory;
  heapStart(): number;
  addConvolutionGradient(image: number, filters: number, gradient: number, toImage: boolean, ...sizes: number[]): void;
  gatherPatches(image: number, patches: number, depth: number, ...sizes: number[]): void;
  dotRows(a: number, b: number, out: number, aRows: number, bRows: number, depth: number): void;
  dotByteRows(a: number, b: number, out: number, aRows: number, bRows: number, depth: number): void;
  quantise(values: number, out: number, count: number, limit: number): number;
  dotLags(values: number, out: number, count: number, lags: number): void;
  sweepModes(
    residual: number,
    frequencies: number,
    modes: number,
    centres: number,
    count: number,
    bins: number,
    tolerance: number,
    maxSweeps: number,
  ): void;
}

let instance: Kernels | undefined;

export function kernels(): Kernels {
  if (!instance) {
    const binary = Uint8Array.from(atob(WASM_BASE64), (character) => character.charCodeAt(0));
    instance = new WebAssembly.Instance(new WebAssembly.Module(binary)).exports as unknown as Kernels;
  }
  return instance;
}

/**
 * Lays out the arrays of one synchronous kernel call in the fixed 8 MiB heap; an array's address is its `byteOffset`.
 * Every workspace starts at the same place, so its arrays begin dirty and last only until the next one is used.
 */
export class Workspace {
  private readonly buffer = kernels().memory.buffer;
  private next = kernels().heapStart();

  i8(length: number): Int8Array {
    return new Int8Array(this.buffer, this.reserve(length), length);
  }

  i16(length: number): Int16Array {
    return new Int16Array(this.buffer, this.reserve(2 * length), length);
  }

  f32(length: number): Float32Array {
    return new Float32Array(this.buffer, this.reserve(4 * length), length);
  }

  f64(length: number): Float64Array {
    return new Float64Array(this.buffer, this.reserve(8 * length), length);
  }

  private reserve(bytes: number): number {
    const start = this.next;
    this.next += 16 * Math.ceil(bytes / 16);
    return start;
  }
}
