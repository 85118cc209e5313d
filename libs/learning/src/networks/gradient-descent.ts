import * as tf from '@tensorflow/tfjs-core';
import { fromRows } from '#libs/kernels';
import type { Random } from '../random.js';
import { dense } from './layers.js';
import type { Architecture, Weights } from './network.js';
import { TensorOperations } from './tensor-operations.js';

/** Both as in Benegui and Ionescu; Zhu et al. give neither. */
const BATCH_SIZE = 32;
const LEARNING_RATE = 1e-3;

const SOFTMAX = 'softmax';

export interface Lessons {
  /** The inputs of each class. */
  classes: readonly (readonly Float32Array[])[];
  epochs: number;
  random: Random;
}

export interface Sample {
  input: Float32Array;
  label: number;
}

/** Adam on the cross-entropy, on whichever backend is running. Leaves no tensor behind, even when it fails. */
export function descend(architecture: Architecture, { classes, epochs, random }: Lessons): Weights {
  const samples = classes.flatMap((inputs, label) => inputs.map((input) => ({ input, label })));
  const ops = new TensorOperations(random);
  const adam = tf.train.adam(LEARNING_RATE);
  const loss = (batch: Sample[]): tf.Scalar => crossEntropy(architecture, ops, batch, classes.length);
  try {
    // One pass creates the variables, which the optimiser must know beforehand.
    tf.tidy(() => void loss(samples.slice(0, 1)));
    for (let epoch = 0; epoch < epochs; epoch++) {
      const order = random.shuffled(samples);
      for (let first = 0; first < order.length; first += BATCH_SIZE) {
        adam.minimize(() => loss(order.slice(first, first + BATCH_SIZE)), false, [...ops.variables.values()]);
      }
    }
    return Object.fromEntries(Object.entries(ops.weights()).filter(([name]) => !name.startsWith(SOFTMAX)));
  } finally {
    adam.dispose();
    ops.dispose();
  }
}

export function crossEntropy(
  architecture: Architecture,
  ops: TensorOperations,
  batch: readonly Sample[],
  classCount: number,
): tf.Scalar {
  const { rows, columns, data } = fromRows(batch.map(({ input }) => input));
  const embeddings = architecture.embed<tf.Tensor4D>(
    ops,
    tf.tensor4d(data, [rows, ...architecture.inputShape(columns)]),
  );
  const logits = dense(ops, SOFTMAX, ops.dropout(embeddings, architecture.headDropout), classCount);
  const labels = tf.tensor1d(
    batch.map(({ label }) => label),
    'int32',
  );
  const targets = tf.cast(tf.oneHot(labels, classCount), 'float32');
  return tf.losses.softmaxCrossEntropy(targets, tf.reshape(logits, [rows, classCount]));
}
