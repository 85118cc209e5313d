import { fusedRisk, mean } from '#libs/learning';
import { ownersCaptures } from '../label-refactoring.js';
import { decide, type Example, type FitContext, type Person } from '../recipe.js';
import { bySitting, crossValidate, type Sittings } from './cross-validation.js';
import { locate } from './owner-svm.js';
import type { FusedPopulation } from './population.js';
import { profileOf } from './profile.js';

const NEIGHBOURS = 3;
/** Of this many uploads on either side of a capture, this share must pass at `strict` for it to be learnt. */
const COMPANY = { reach: 30, share: 0.4 };

function meanAround(values: number[], at: number, before: number, after: number): number {
  return mean(values.slice(Math.max(0, at - before), at + after + 1));
}

/**
 * What the three classifiers see: a capture's margin, and its neighbours' on the weaker side. A borrower's captures come
 * in runs, so even one that resembles the owner's has a weak side.
 */
function evidence(sittings: Sittings): Float32Array[] {
  return sittings.flatMap((margins) =>
    margins.map((margin, i) => {
      const weakerSide = Math.min(meanAround(margins, i, NEIGHBOURS, 0), meanAround(margins, i, 0, NEIGHBOURS));
      return Float32Array.of(margin, weakerSide);
    }),
  );
}

/** Judges the untrusted captures, oldest first, by a model of the trusted ones alone. */
export function refactorLabels(
  population: FusedPopulation,
  owner: Person,
  untrusted: Example[],
  { seed }: FitContext,
): boolean[] {
  if (untrusted.length === 0) return [];
  const trusted = crossValidate(population, owner);
  const margins = trusted.svm.marginsOf(locate(population, untrusted));
  const sittings = untrusted.map(({ sitting }) => sitting);
  const verdicts = ownersCaptures(
    {
      trusted: evidence(trusted.own),
      untrusted: evidence(bySitting(margins, sittings)),
      others: trusted.strangers.map(evidence),
    },
    seed,
  );

  // Among a thief's many uploads a few pass by luck, and learning those few would let in the rest.
  const model = profileOf(trusted);
  const passes = margins.map((margin) => Number(decide(model, fusedRisk([margin]), 'strict', 1) === 'owner'));
  return verdicts.map((owners, i) => owners && meanAround(passes, i, COMPANY.reach, COMPANY.reach) >= COMPANY.share);
}
