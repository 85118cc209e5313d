import { decisionValues, embed, fusedRisk, type Svm, type Weights } from '#libs/learning';
import { type Scale, scaled } from '../papers/scale.js';
import type { Scorer } from '../recipe.js';
import { denoisedModes } from './modes.js';
import { MODE_CNN } from './network.js';

export interface HybridShared {
  modeScale: Scale;
}

/** One owner's CNN, which turns scaled modes into the SVM's features. */
export interface Extractor {
  weights: Weights;
  featureScale: Scale;
}

export interface HybridParameters extends Extractor {
  svm: Svm;
}

export function extract({ weights, featureScale }: Extractor, input: Float32Array): Float32Array {
  return scaled(featureScale, embed(MODE_CNN, weights, input));
}

export const hybridScorer: Scorer<HybridShared, HybridParameters> = {
  name: 'hybrid',
  version: 1,
  prepare: denoisedModes,
  score({ modeScale }, parameters, captures) {
    const features = captures.map((modes) => extract(parameters, scaled(modeScale, modes)));
    return fusedRisk(decisionValues(parameters.svm, features));
  },
};
