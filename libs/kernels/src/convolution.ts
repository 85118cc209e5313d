import { type Matrix, rowOf, zeros } from './matrix.js';
import { kernels, Workspace } from './runtime.js';

/** A convolution of stride 1. Images and filters are laid out by row, then column, then channel. */
export interface Convolution {
  image: readonly [rows: number, columns: number, channels: number];
  filter: readonly [rows: number, columns: number];
  /** Zeros on each side of the image. */
  padding: readonly [rows: number, columns: number];
}

export function convolvedSize({ image, filter, padding }: Convolution): [rows: number, columns: number] {
  return [image[0] + 2 * padding[0] - filter[0] + 1, image[1] + 2 * padding[1] - filter[1] + 1];
}

/** `filters` has one filter in each row, and a multiple of 4 rows. The result has one channel for each. */
export function convolve(image: Float32Array, filters: Matrix, convolution: Convolution): Float32Array {
  if (filters.rows % 4 !== 0) throw new RangeError(`Filters come in fours, not ${filters.rows}`);
  const [height, width] = convolvedSize(convolution);
  const places = 2 * Math.ceil((height * width) / 2);
  const depth = 4 * Math.ceil(filters.columns / 4);
  const workspace = new Workspace();
  const lengths = [image.length, places * depth, filters.rows * depth, places * filters.rows];
  const [input, patches, weights, out] = lengths.map((length) => workspace.f32(length));
  input.set(image);
  patches.fill(0);
  for (let i = 0; i < filters.rows; i++) {
    weights.set(rowOf(filters, i), i * depth);
    weights.fill(0, i * depth + filters.columns, (i + 1) * depth);
  }
  kernels().gatherPatches(input.byteOffset, patches.byteOffset, depth, ...sizesOf(convolution));
  kernels().dotRows(patches.byteOffset, weights.byteOffset, out.byteOffset, places, filters.rows, depth);
  return out.slice(0, height * width * filters.rows);
}

function sizesOf({ image, filter, padding }: Convolution): number[] {
  return [...image, ...filter, ...padding];
}

/** The gradient by the filters, summed over a batch. `images` and `outputGradients` have one row for each image. */
export function filterGradient(images: Matrix, outputGradients: Matrix, convolution: Convolution): Matrix {
  const { image, filters, addGradient } = layOut(convolution, outputGradients);
  filters.data.fill(0);
  for (let i = 0; i < images.rows; i++) {
    image.set(rowOf(images, i));
    addGradient(i, false);
  }
  return { ...filters, data: filters.data.slice() };
}

/** The gradient by each image of a batch. */
export function imageGradients(weights: Matrix, outputGradients: Matrix, convolution: Convolution): Matrix {
  const { image, filters, addGradient } = layOut(convolution, outputGradients);
  const gradients = zeros(outputGradients.rows, image.length);
  filters.data.set(weights.data);
  for (let i = 0; i < gradients.rows; i++) {
    image.fill(0);
    addGradient(i, true);
    gradients.data.set(image, i * image.length);
  }
  return gradients;
}

interface Operands {
  image: Float32Array;
  filters: Matrix;
  addGradient: (index: number, toImage: boolean) => void;
}

function layOut(convolution: Convolution, outputGradients: Matrix): Operands {
  const [[rows, columns, channels], [height, width]] = [convolution.image, convolvedSize(convolution)];
  const count = outputGradients.columns / (height * width);
  const patch = convolution.filter[0] * convolution.filter[1] * channels;
  const workspace = new Workspace();
  const lengths = [rows * columns * channels, count * patch, outputGradients.columns];
  const [image, filters, gradient] = lengths.map((length) => workspace.f32(length));
  const sizes = [count, ...sizesOf(convolution)];
  return {
    image,
    filters: { rows: count, columns: patch, data: filters },
    addGradient(index, toImage) {
      gradient.set(rowOf(outputGradients, index));
      kernels().addConvolutionGradient(image.byteOffset, filters.byteOffset, gradient.byteOffset, toImage, ...sizes);
    },
  };
}
