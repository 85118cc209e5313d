import { type Classifier, type Labelled, rowsOfClass, sigmoid } from './classifier.js';
import { columnMoments } from './moments.js';

/** Every variance is raised by this share of the largest, so that a constant feature divides by no zero. */
const SMOOTHING = 1e-9;

/** Gaussian naive Bayes. */
export function fitNaiveBayes(examples: readonly Labelled[]): Classifier {
  const largest = Math.max(...columnMoments(examples.map(({ features }) => features)).variance);
  const floor = SMOOTHING * (largest || 1);
  const [positive, negative] = [true, false].map((label) => logJoint(rowsOfClass(examples, label), floor));
  return (features) => sigmoid(positive(features) - negative(features));
}

/** The logarithm of one class's prior times its density, up to a constant that both classes share. */
function logJoint(rows: readonly Float32Array[], floor: number): (features: Float32Array) => number {
  const { mean, variance } = columnMoments(rows);
  const precision = variance.map((value) => 1 / (value + floor));
  const peak = precision.reduce((sum, value) => sum + Math.log(value) / 2, Math.log(rows.length));
  return (features) => {
    let distance = 0;
    for (let j = 0; j < mean.length; j++) distance += precision[j] * (features[j] - mean[j]) ** 2;
    return peak - distance / 2;
  };
}
