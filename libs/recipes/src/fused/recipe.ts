import type { Recipe } from '../recipe.js';
import { refactorLabels } from './labels.js';
import type { FusedBackground, FusedParameters, FusedShared } from './model.js';
import { fitPopulation } from './population.js';
import { fitProfile } from './profile.js';
import { fusedScorer } from './scorer.js';
import { SETTINGS } from './settings.js';

export const fused: Recipe<FusedShared, FusedBackground, FusedParameters> = {
  ...fusedScorer,
  fitPopulation: (people, context) => new Promise((resolve) => resolve(fitPopulation(people, context, SETTINGS))),
  fitProfile: (population, owner) => new Promise((resolve) => resolve(fitProfile(population, owner))),
  refactorLabels,
};
