import {
  NEGATIVES_PER_POSITIVE,
  Random,
  columnMoments,
  fitDecisionTree,
  fitLogisticRegression,
  fitNaiveBayes,
  labelled,
  sharedLabel,
  stratifiedSample,
  triTrain,
} from '#libs/learning';

/** One feature vector per capture; each recipe chooses the features. */
export interface LabelEvidence {
  trusted: readonly Float32Array[];
  untrusted: readonly Float32Array[];
  /** Other people's captures, person by person. The owner is not among them. */
  others: readonly (readonly Float32Array[])[];
}

/**
 * Zhu's label refactoring: a decision tree, logistic regression and naive Bayes tri-train on the trusted captures and
 * five times as many of other people's. An untrusted capture is the owner's only if all three then say so.
 */
export function ownersCaptures({ trusted, untrusted, others }: LabelEvidence, seed: number): boolean[] {
  const random = new Random(seed);
  const negatives = stratifiedSample(others, NEGATIVES_PER_POSITIVE * trusted.length, random);
  if (negatives.length === 0 || untrusted.length === 0) return untrusted.map(() => false);

  const { mean, variance } = columnMoments([...trusted, ...negatives]);
  const standardise = (row: Float32Array): Float32Array =>
    row.map((value, j) => (value - mean[j]) / Math.sqrt(variance[j] + 1e-12));
  const known = [...labelled(trusted.map(standardise), true), ...labelled(negatives.map(standardise), false)];
  const doubtful = untrusted.map(standardise);

  const classifiers = triTrain([fitDecisionTree, fitLogisticRegression, fitNaiveBayes], known, doubtful, random);
  return doubtful.map((features) => sharedLabel(classifiers, features) === true);
}
