import { type Classifier, type Labelled, rowsOfClass } from './classifier.js';

interface Split {
  feature: number;
  threshold: number;
  impurity: number;
}

/** A CART tree: each node takes the split that leaves the least Gini impurity. */
export function fitDecisionTree(examples: readonly Labelled[], maxDepth = 10): Classifier {
  const [positives, negatives] = [rowsOfClass(examples, true), rowsOfClass(examples, false)];
  const isMixed = positives.length > 0 && negatives.length > 0;
  const split = isMixed && maxDepth > 0 ? bestSplit(positives, negatives) : undefined;
  if (!split) {
    const share = positives.length / examples.length;
    return () => share;
  }

  const { feature, threshold } = split;
  const [low, high] = [true, false].map((isLow) => {
    const side = examples.filter(({ features }) => features[feature] <= threshold === isLow);
    return fitDecisionTree(side, maxDepth - 1);
  });
  return (features) => (features[feature] <= threshold ? low : high)(features);
}

/** There is none when all rows are equal. */
function bestSplit(positives: readonly Float32Array[], negatives: readonly Float32Array[]): Split | undefined {
  let best: Split | undefined;
  for (let feature = 0; feature < positives[0].length; feature++) {
    // Sorting each class's values alone needs no comparator, and merging them counts both sides of every threshold.
    const [yes, no] = [sortedColumn(positives, feature), sortedColumn(negatives, feature)];
    let [yesBelow, noBelow] = [0, 0];
    for (let value = Math.min(yes[0], no[0]); value < Infinity;) {
      while (yes[yesBelow] === value) yesBelow++;
      while (no[noBelow] === value) noBelow++;
      const next = Math.min(yes[yesBelow], no[noBelow]);
      if (next < Infinity) {
        const impurity = gini(yesBelow, noBelow) + gini(positives.length - yesBelow, negatives.length - noBelow);
        if (!best || impurity < best.impurity) best = { feature, threshold: (value + next) / 2, impurity };
      }
      value = next;
    }
  }
  return best;
}

/** Ends in an infinity, which stops the merge. */
function sortedColumn(rows: readonly Float32Array[], feature: number): Float32Array {
  const column = new Float32Array(rows.length + 1).fill(Infinity);
  for (let i = 0; i < rows.length; i++) column[i] = rows[i][feature];
  return column.sort();
}

/** Half the Gini impurity of a node, weighted by its size. */
function gini(positives: number, negatives: number): number {
  return (positives * negatives) / (positives + negatives);
}
