import { describe, expect, it } from 'vitest';
import reference from './fixtures/scikit-learn.json' with { type: 'json' };
import { fitDecisionTree, fitLogisticRegression, fitNaiveBayes, labelled } from './index.js';

const examples = reference.rows.map((row, i) => ({
  features: Float32Array.from(row),
  positive: reference.positive[i],
}));
const column = (...values) => values.map((value) => Float32Array.of(value));

describe.each([
  ['decisionTree', (some) => fitDecisionTree(some, 3)],
  ['logisticRegression', fitLogisticRegression],
  ['naiveBayes', fitNaiveBayes],
])('%s', (name, fit) => {
  it("gives scikit-learn's probabilities", () => {
    const classify = fit(examples);
    reference.probes.forEach((probe, i) => {
      expect(classify(Float32Array.from(probe))).toBeCloseTo(reference.probabilities[name][i], 4);
    });
  });

  it('falls back on the share of positives when the rows say nothing', () => {
    const classify = fit([...labelled(column(2), true), ...labelled(column(2, 2, 2), false)]);
    expect(classify(Float32Array.of(2))).toBeCloseTo(0.25, 3);
  });

  it('separates classes that lie far apart', () => {
    const classify = fit([...labelled(column(900, 1000), true), ...labelled(column(-1000, -900), false)]);
    expect(column(950, -950).map((row) => Math.round(classify(row)))).toEqual([1, 0]);
  });
});

it('grows a tree until its leaves are pure', () => {
  const classify = fitDecisionTree(examples);
  expect(examples.map(({ features }) => classify(features))).toEqual(reference.positive.map(Number));
});
