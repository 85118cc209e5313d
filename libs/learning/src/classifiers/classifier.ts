export interface Labelled {
  features: Float32Array;
  positive: boolean;
}

/** The probability that the features are of the positive class. */
export type Classifier = (features: Float32Array) => number;

/** Needs examples of both classes. */
export type Learner = (examples: readonly Labelled[]) => Classifier;

export function labelled(rows: readonly Float32Array[], positive: boolean): Labelled[] {
  return rows.map((features) => ({ features, positive }));
}

export function rowsOfClass(examples: readonly Labelled[], positive: boolean): Float32Array[] {
  return examples.filter((example) => example.positive === positive).map(({ features }) => features);
}

export function sigmoid(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}
