import { calibrated } from '../calibrated.js';
import type { Person, ProfileModel } from '../recipe.js';
import { crossValidate, type CrossValidated } from './cross-validation.js';
import type { FusedParameters } from './model.js';
import type { FusedPopulation } from './population.js';

/** The prior weighs as much as this many real strangers, so it fades as the population grows. */
const PRIOR_STRANGERS = 6;
/** About twice the deviation of real strangers' margins, which errs on the safe side. */
const PRIOR_SPREAD = 0.5;

export function profileOf({ svm, own, strangers }: CrossValidated): ProfileModel<FusedParameters> {
  const prior = { weight: PRIOR_STRANGERS / (PRIOR_STRANGERS + strangers.length), spread: PRIOR_SPREAD };
  return calibrated(svm.parameters, { owner: own.flat(), strangers: strangers.flat() }, prior);
}

export function fitProfile(population: FusedPopulation, owner: Person): ProfileModel<FusedParameters> {
  return profileOf(crossValidate(population, owner));
}
