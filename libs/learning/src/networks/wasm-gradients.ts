import { BackendWasm } from '@tensorflow/tfjs-backend-wasm';
import * as tf from '@tensorflow/tfjs-core';
import { type Convolution, filterGradient, imageGradients, type Matrix, transposed } from '#libs/kernels';

type Dimensions = [number, number, number, number];
type Inputs = Record<string, tf.TensorInfo>;

interface Result {
  shape: number[];
  data: Float32Array;
}

/**
 * Supplies three kernels for TensorFlow.js's wasm backend, which has no `Conv2DBackpropFilter`, a slow
 * `Conv2DBackpropInput`, and a `MaxPoolGrad` that is wrong on negative inputs. They cover what `TensorOperations` uses:
 * convolutions of stride 1 and pooling without overlap.
 */
export function registerWasmGradients(): void {
  register(tf.Conv2DBackpropFilter, ({ x, dy }, attrs: tf.Conv2DBackpropFilterAttrs, read) => {
    const convolution = convolutionOf(x.shape, attrs.filterShape, attrs);
    return { shape: attrs.filterShape, data: transposed(filterGradient(read(x), read(dy), convolution)).data };
  });

  register(tf.Conv2DBackpropInput, ({ dy, filter }, attrs: tf.Conv2DBackpropInputAttrs, read) => {
    const convolution = convolutionOf(attrs.inputShape, filter.shape, attrs);
    const filters = transposed(read(filter, tf.util.sizeFromShape(filter.shape.slice(0, 3))));
    return { shape: attrs.inputShape, data: imageGradients(filters, read(dy), convolution).data };
  });

  register(tf.MaxPoolGrad, ({ dy, input }, { filterSize, strides, pad }: tf.MaxPoolGradAttrs, read) => {
    const pool = tf.backend_util.computePool2DInfo(input.shape as Dimensions, filterSize, strides, 1, pad);
    if (pad !== 'valid' || pool.strideHeight !== pool.filterHeight || pool.strideWidth !== pool.filterWidth) {
      throw new RangeError('Only pooling without overlap or padding has a gradient on the wasm backend');
    }
    return { shape: input.shape, data: toMaxima(read(input).data, read(dy).data, pool) };
  });
}

/** `read` views a tensor as a matrix, by default with one row for each item of the batch. */
function register(
  kernelName: string,
  compute: (inputs: Inputs, attrs: never, read: (tensor: tf.TensorInfo, rows?: number) => Matrix) => Result,
): void {
  if (tf.getKernelsForBackend('wasm').some((kernel) => kernel.kernelName === kernelName)) {
    tf.unregisterKernel(kernelName, 'wasm');
  }
  tf.registerKernel({
    kernelName,
    backendName: 'wasm',
    kernelFunc({ inputs, attrs, backend }) {
      if (!(backend instanceof BackendWasm)) throw new TypeError(`${kernelName} was registered for the wasm backend`);
      const { shape, data } = compute(inputs as Inputs, attrs as never, (tensor, rows = tensor.shape[0]) => {
        const values = backend.typedArrayFromHeap(tensor) as Float32Array;
        return { rows, columns: values.length / rows, data: values };
      });
      return backend.makeOutput(shape, 'float32', undefined, data);
    },
  });
}

function convolutionOf(
  input: number[],
  filter: number[],
  { strides, pad }: Pick<tf.Conv2DAttrs, 'strides' | 'pad'>,
): Convolution {
  const info = tf.backend_util.computeConv2DInfo(input as Dimensions, filter as Dimensions, strides, 1, pad);
  const { top, bottom, left, right } = info.padInfo;
  if (info.strideHeight !== 1 || info.strideWidth !== 1 || top !== bottom || left !== right) {
    throw new RangeError('Only convolutions of stride 1 with even padding have a gradient on the wasm backend');
  }
  return { image: [input[1], input[2], input[3]], filter: [filter[0], filter[1]], padding: [top, left] };
}

/** Hands each tile's gradient to the first place that holds its maximum. */
function toMaxima(input: Float32Array, gradient: Float32Array, pool: tf.backend_util.Conv2DInfo): Float32Array {
  const { batchSize, inHeight, inWidth, inChannels, outHeight, outWidth, filterHeight, filterWidth } = pool;
  const offsets = Int32Array.from(
    { length: filterHeight * filterWidth },
    (_, i) => (Math.floor(i / filterWidth) * inWidth + (i % filterWidth)) * inChannels,
  );
  const result = new Float32Array(input.length);
  for (let item = 0, at = 0; item < batchSize; item++) {
    for (let tile = 0; tile < outHeight * outWidth; tile++) {
      const [top, left] = [Math.floor(tile / outWidth) * filterHeight, (tile % outWidth) * filterWidth];
      const corner = ((item * inHeight + top) * inWidth + left) * inChannels;
      for (let first = corner; first < corner + inChannels; first++, at++) {
        if (gradient[at] === 0) continue;
        let best = first;
        for (let i = 1; i < offsets.length; i++) if (input[first + offsets[i]] > input[best]) best = first + offsets[i];
        result[best] = gradient[at];
      }
    }
  }
  return result;
}
