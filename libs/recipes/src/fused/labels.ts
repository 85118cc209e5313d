import { ownersCaptures } from '../label-refactoring.js';
import type { Example, FitContext, Person } from '../recipe.js';
import { bySitting, crossValidate, type Sittings } from './cross-validation.js';
import { locate } from './owner-svm.js';
import type { FusedPopulation } from './population.js';

const REACH = 2;

const meanOf = (values: number[]): number => values.reduce((sum, value) => sum + value) / values.length;

/** A phone changes hands seldom, so a capture is judged with those just before it and those just after. */
function evidence(sittings: Sittings): Float32Array[] {
  return sittings.flatMap((margins) =>
    margins.map((margin, i) =>
      Float32Array.of(margin, meanOf(margins.slice(Math.max(0, i - REACH), i + REACH + 1)), meanOf(margins)),
    ),
  );
}

export function refactorLabels(
  population: FusedPopulation,
  owner: Person,
  untrusted: Example[],
  { seed }: FitContext,
): boolean[] {
  if (untrusted.length === 0) return [];
  const { svm, own, strangers } = crossValidate(population, owner);
  const doubtful = bySitting(
    svm.marginsOf(locate(population, untrusted)),
    untrusted.map(({ sitting }) => sitting),
  );
  return ownersCaptures(
    { trusted: evidence(own), untrusted: evidence(doubtful), others: strangers.map(evidence) },
    seed,
  );
}
