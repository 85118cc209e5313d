import { type Convolution, convolve, convolvedSize } from '#libs/kernels';
import { sigmoid } from '../classifiers/classifier.js';
import type { Architecture, Operations, Shape, Size, Weights } from './network.js';

interface Volume {
  shape: Shape;
  values: Float32Array;
}

/** Runs a trained network on one input, synchronously and without TensorFlow.js. */
export function embed(architecture: Architecture, weights: Weights, input: Float32Array): Float32Array {
  const volume = { shape: architecture.inputShape(input.length), values: input };
  return architecture.embed(kernelOperations(weights), volume).values;
}

function kernelOperations(weights: Weights): Operations<Volume> {
  return {
    shapeOf: ({ shape }) => shape,
    reshape: ({ values }, shape) => ({ shape, values }),
    convolve(name, { shape, values }, { count, size, padded }) {
      const padding = padded ? ([size[0] >> 1, size[1] >> 1] as const) : ([0, 0] as const);
      const convolution: Convolution = { image: shape, filter: size, padding };
      return { shape: [...convolvedSize(convolution), count], values: convolve(values, weights[name], convolution) };
    },
    addBias(name, { shape, values }) {
      const [bias, sums] = [weights[name].data, values.slice()];
      for (let at = 0; at < sums.length;) for (let channel = 0; channel < bias.length;) sums[at++] += bias[channel++];
      return { shape, values: sums };
    },
    maxPool,
    relu({ shape, values }) {
      const rectified = new Float32Array(values.length);
      for (let at = 0; at < values.length; at++) rectified[at] = (values[at] + Math.abs(values[at])) / 2;
      return { shape, values: rectified };
    },
    sigmoid: ({ shape, values }) => ({ shape, values: values.map(sigmoid) }),
    tanh: ({ shape, values }) => ({ shape, values: values.map(Math.tanh) }),
    add: ({ shape, values }, b) => ({ shape, values: values.map((value, at) => value + b.values[at]) }),
    multiply: ({ shape, values }, b) => ({ shape, values: values.map((value, at) => value * b.values[at]) }),
    splitRows: ({ shape: [rows, columns, channels], values }) =>
      Array.from({ length: rows }, (_, row) => ({
        shape: [1, columns, channels],
        values: values.subarray(row * columns * channels, (row + 1) * columns * channels),
      })),
    stackRows(rows) {
      const [, columns, channels] = rows[0].shape;
      const values = new Float32Array(rows.length * columns * channels);
      rows.forEach((row, i) => values.set(row.values, i * columns * channels));
      return { shape: [rows.length, columns, channels], values };
    },
    dropout: (x) => x,
  };
}

function maxPool({ shape: [rows, columns, channels], values }: Volume, [tileRows, tileColumns]: Size): Volume {
  const [height, width] = [Math.floor(rows / tileRows), Math.floor(columns / tileColumns)];
  const pooled = new Float32Array(height * width * channels).fill(-Infinity);
  for (let y = 0; y < height * tileRows; y++) {
    for (let x = 0; x < width * tileColumns; x++) {
      const from = (y * columns + x) * channels;
      const to = (Math.floor(y / tileRows) * width + Math.floor(x / tileColumns)) * channels;
      for (let c = 0; c < channels; c++) pooled[to + c] = Math.max(pooled[to + c], values[from + c]);
    }
  }
  return { shape: [height, width, channels], values: pooled };
}
