import * as tf from '@tensorflow/tfjs-core';
import { transposed } from '#libs/kernels';
import type { Random } from '../random.js';
import type { Operations, Shape, Size, Filters, Weights } from './network.js';

type Batch = tf.Tensor4D;

/** A network's operations in TensorFlow.js. It owns the variables, and creates each when it is first used. */
export class TensorOperations implements Operations<Batch> {
  readonly variables = new Map<string, tf.Variable>();

  constructor(private readonly random: Random) {}

  shapeOf({ shape: [, ...shape] }: Batch): Shape {
    return shape;
  }

  reshape(x: Batch, shape: Shape): Batch {
    return tf.reshape(x, [x.shape[0], ...shape]);
  }

  convolve(name: string, x: Batch, { count, size, padded }: Filters): Batch {
    const limit = 1 / Math.sqrt(size[0] * size[1] * x.shape[3]);
    const filters = this.variable(name, [...size, x.shape[3], count], () => this.random.between(-limit, limit));
    return tf.conv2d(x, filters as tf.Tensor as Batch, 1, padded ? 'same' : 'valid');
  }

  addBias(name: string, x: Batch): Batch {
    return tf.add(
      x,
      this.variable(name, [x.shape[3]], () => 0),
    );
  }

  maxPool(x: Batch, [rows, columns]: Size): Batch {
    return tf.maxPool(x, [rows, columns], [rows, columns], 'valid');
  }

  readonly relu = tf.relu<Batch>;
  readonly sigmoid = tf.sigmoid<Batch>;
  readonly tanh = tf.tanh<Batch>;
  readonly add = tf.add<Batch>;
  readonly multiply = tf.mul<Batch>;

  splitRows(x: Batch): Batch[] {
    return tf.split(x, x.shape[1], 1);
  }

  stackRows(rows: Batch[]): Batch {
    return tf.concat(rows, 1);
  }

  dropout(x: Batch, rate: number): Batch {
    if (rate === 0) return x;
    return tf.mul(
      x,
      filled(x.shape, () => (this.random.next() < rate ? 0 : 1 / (1 - rate))),
    );
  }

  /** The variables' present values, in the form that `embed` takes. */
  weights(): Weights {
    const entries = [...this.variables].map(([name, variable]) => {
      const columns = variable.shape[variable.rank - 1];
      return [name, transposed({ rows: variable.size / columns, columns, data: variable.dataSync<'float32'>() })];
    });
    return Object.fromEntries(entries) as Weights;
  }

  dispose(): void {
    for (const variable of this.variables.values()) variable.dispose();
  }

  private variable(name: string, shape: number[], draw: () => number): tf.Variable {
    const variable = this.variables.get(name) ?? tf.variable(filled(shape, draw));
    this.variables.set(name, variable);
    return variable;
  }
}

/** Values come from our own generator, so that a seed means the same on every backend. */
function filled(shape: number[], draw: () => number): tf.Tensor {
  return tf.tensor(new Float32Array(tf.util.sizeFromShape(shape)).map(draw), shape);
}
