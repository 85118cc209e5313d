import '@tensorflow/tfjs-backend-cpu';
import * as tf from '@tensorflow/tfjs-core';
import { layers } from '@tensorflow/tfjs-layers';
import { beforeAll, describe, expect, it } from 'vitest';
import { Random } from '../random.js';
import { startBackend } from './backend.js';
import { crossEntropy } from './gradient-descent.js';
import { convLstm, convolveAndPool, dense, embed, trainNetwork } from './index.js';
import { TensorOperations } from './tensor-operations.js';

const network = (shape, body) => ({
  inputShape: () => shape,
  embed: (ops, x) => ops.relu(dense(ops, 'features', body(ops, x), 8)),
  headDropout: 0.25,
});
const twice = (filters, pool) => (ops, x) =>
  convolveAndPool(ops, 'b', convolveAndPool(ops, 'a', x, filters, pool), filters, pool);

// Odd sizes leave remainders in the pooling and in the kernels' groups of four.
const NETWORKS = {
  'one-dimensional': network([1, 35, 3], twice({ count: 4, size: [1, 5] }, [1, 3])),
  'two-dimensional': network([15, 7, 1], twice({ count: 4, size: [3, 3], padded: true }, [2, 2])),
  recurrent: network([3, 7, 5], (ops, x) => ops.stackRows(convLstm(ops, 'lstm', x, 4, 3))),
};

const random = new Random(1);
/** Class 0 is noise; class 1 has a wave in it. */
const input = (label) => Float32Array.from({ length: 105 }, (_, at) => random.normal() / 2 + label * Math.sin(at));
const classes = [0, 1].map((label) => Array.from({ length: 24 }, () => input(label)));
const farthest = (a, b) => Math.max(...Array.from(b, (value, at) => Math.abs(value - a[at])));

let backend;
beforeAll(async () => {
  backend = await startBackend();
});

async function gradientsOn(name, architecture) {
  await tf.setBackend(name);
  const ops = new TensorOperations(new Random(2));
  const batch = [0, 1, 1].map((label, i) => ({ input: classes[label][i], label }));
  const gradients = tf.tidy(() => {
    const loss = () => crossEntropy(architecture, ops, batch, 2);
    loss();
    // Positive biases let gradients reach maxima that are negative.
    for (const [key, variable] of ops.variables)
      if (key.endsWith('bias')) variable.assign(tf.fill(variable.shape, 0.5));
    const variables = [...ops.variables.values()];
    const { grads } = tf.variableGrads(loss, variables);
    return variables.map((variable) => grads[variable.name].dataSync());
  });
  ops.dispose();
  await tf.setBackend(backend);
  return gradients;
}

describe.each(Object.entries(NETWORKS))('a %s network', (_, architecture) => {
  it("has the cpu backend's gradients on wasm", async () => {
    const [actual, expected] = [await gradientsOn('wasm', architecture), await gradientsOn('cpu', architecture)];
    expected.forEach((gradient, i) => {
      const size = Math.max(...gradient.map(Math.abs));
      expect(size).toBeGreaterThan(0);
      expect(farthest(actual[i], gradient)).toBeLessThan(1e-3 * size);
    });
  });

  it('gives the same embedding from the kernels as from TensorFlow.js, once trained', () => {
    const ops = new TensorOperations(new Random(3));
    const adam = tf.train.adam(0.02);
    const batch = classes.flatMap((inputs, label) => inputs.map((input) => ({ input, label })));
    const probe = input(1);
    const run = () =>
      tf.tidy(() => architecture.embed(ops, tf.tensor4d(probe, [1, ...architecture.inputShape()])).dataSync());
    tf.tidy(() => void crossEntropy(architecture, ops, batch, 2));
    for (let step = 0; step < 5; step++) adam.minimize(() => crossEntropy(architecture, ops, batch, 2));

    expect(Math.max(...run())).toBeGreaterThan(0);
    expect(farthest(embed(architecture, ops.weights(), probe), run())).toBeLessThan(1e-4);
    [adam, ops].forEach((owner) => owner.dispose());
  });

  it('trains the same weights from the same seed, and leaves no tensor behind', async () => {
    const before = [tf.memory().numTensors, tf.backend().numDataIds()];
    const train = (seed) => trainNetwork(architecture, { classes, epochs: 2, random: new Random(seed) });
    const [first, again, other] = [await train(1), await train(1), await train(2)];
    expect(again).toEqual(first);
    expect(other).not.toEqual(first);
    expect([tf.memory().numTensors, tf.backend().numDataIds()]).toEqual(before);
  });
});

it('leaves no tensor behind when training fails', async () => {
  const before = tf.memory().numTensors;
  const lessons = { classes: [classes[0], [new Float32Array(500)]], epochs: 1, random };
  await expect(trainNetwork(NETWORKS.recurrent, lessons)).rejects.toThrow();
  expect(tf.memory().numTensors).toBe(before);
});

it("computes tfjs-layers' ConvLSTM", () => {
  const ops = new TensorOperations(new Random(4));
  const frames = tf.tensor4d(input(1), [1, 3, 7, 5]);
  const ours = ops.stackRows(convLstm(ops, 'lstm', frames, 4, 3));

  const gates = (suffix) =>
    tf.concat(
      ['input', 'forget', 'candidate', 'output'].map((gate) => ops.variables.get(`lstm.${gate}${suffix}`)),
      -1,
    );
  const theirs = layers.convLstm2d({
    filters: 4,
    kernelSize: [1, 3],
    padding: 'same',
    recurrentActivation: 'sigmoid',
    recurrentInitializer: 'zeros',
    returnSequences: true,
    weights: [gates(''), gates('.recurrent'), gates('.bias')],
  });
  expect(farthest(ours.dataSync(), theirs.apply(tf.reshape(frames, [1, 3, 1, 7, 5])).dataSync())).toBeLessThan(1e-5);
});
