import type { Matrix } from '#libs/kernels';

export type Shape = readonly [rows: number, columns: number, channels: number];
export type Size = readonly [rows: number, columns: number];

export interface Filters {
  count: number;
  size: Size;
  /** Whether zeros around the input keep its size. The filter's sides are then odd. */
  padded?: boolean;
}

/**
 * What a network is written in. TensorFlow.js implements it for training, where a `Volume` is a batch, and the kernels
 * for scoring, where it is one capture. `name` identifies an operation's weights.
 */
export interface Operations<Volume> {
  shapeOf(x: Volume): Shape;
  reshape(x: Volume, shape: Shape): Volume;
  convolve(name: string, x: Volume, filters: Filters): Volume;
  addBias(name: string, x: Volume): Volume;
  /** Over tiles that do not overlap; what is left at the edges is dropped. */
  maxPool(x: Volume, size: Size): Volume;
  relu(x: Volume): Volume;
  sigmoid(x: Volume): Volume;
  tanh(x: Volume): Volume;
  add(a: Volume, b: Volume): Volume;
  multiply(a: Volume, b: Volume): Volume;
  splitRows(x: Volume): Volume[];
  stackRows(rows: Volume[]): Volume;
  /** Acts in training only. */
  dropout(x: Volume, rate: number): Volume;
}

/** A network up to its embedding. Training adds the softmax layer, which is then dropped. */
export interface Architecture {
  inputShape(length: number): Shape;
  embed<Volume>(ops: Operations<Volume>, input: Volume): Volume;
  /** Between the embedding and the softmax layer. */
  headDropout: number;
}

/** One row for each filter or unit. */
export type Weights = Record<string, Matrix>;
