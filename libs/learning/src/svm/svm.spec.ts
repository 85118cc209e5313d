import { createRequire } from 'node:module';
import { describe, expect, it } from 'vitest';
import { Random } from '../random.js';
import { decisionValues, fitSvm } from './svm.js';

/** libsvm-js installs handlers that end the process, which would hide other tests' failures. */
function loadLibsvm() {
  const events = ['unhandledRejection', 'uncaughtException'];
  const before = events.flatMap((event) => process.listeners(event));
  const Libsvm = createRequire(import.meta.url)('libsvm-js/asm');
  for (const event of events) {
    for (const listener of process.listeners(event)) if (!before.includes(listener)) process.off(event, listener);
  }
  return Libsvm;
}

const random = new Random(1);
const cloud = (count, centre) =>
  Array.from({ length: count }, () => Array.from({ length: 5 }, () => centre + random.normal()));
const [positives, negatives, probes] = [cloud(60, 0.5), cloud(200, -0.5), cloud(500, 0)];

describe('the SVM', () => {
  it.each([
    { kernel: { type: 'linear' }, cost: 1 },
    { kernel: { type: 'rbf', gamma: 0.06 }, cost: 0.6 },
    { kernel: { type: 'rbf', gamma: 0.5 }, cost: 100 },
  ])('decides as libsvm-js does with $kernel and C = $cost', ({ kernel, cost }) => {
    const Libsvm = loadLibsvm();
    const type = Libsvm.KERNEL_TYPES[kernel.type.toUpperCase()];
    const reference = new Libsvm({ kernel: type, gamma: kernel.gamma, cost, quiet: true });
    reference.train([...positives, ...negatives], [...positives.map(() => 1), ...negatives.map(() => -1)]);
    const expected = reference.predict(probes);
    reference.free();

    const values = decisionValues(fitSvm(positives, negatives, { kernel, cost }), probes);
    expect(new Set(expected).size).toBe(2);
    expect(values.map(Math.sign)).toEqual(expected);
  });

  it('puts the margins at ±1', () => {
    const svm = fitSvm([[3], [5]], [[1], [0]], { kernel: { type: 'linear' }, cost: 100 });
    expect(decisionValues(svm, [[1], [2], [3]])).toEqual([-1, 0, 1]);
  });

  it('stays finite when both classes are the same point, or one is missing', () => {
    const options = { kernel: { type: 'rbf', gamma: 1 }, cost: 1 };
    expect(decisionValues(fitSvm([[1]], [[1], [1]], options), [[1]])).toEqual([-1]);
    expect(decisionValues(fitSvm([], [[1]], options), [[1]])).toEqual([-1]);
  });
});
