import type { Person } from '../recipe.js';
import { locate, OwnerSvm, strangersTo } from './owner-svm.js';
import type { FusedPopulation } from './population.js';

const OWNER_FOLDS = 3;

/** One person's margins, sitting by sitting. */
export type Sittings = number[][];

export interface CrossValidated {
  /** Fitted to all of the captures. */
  svm: OwnerSvm;
  /** Every margin here is from a model fitted without that sitting of the owner's, or without that stranger. */
  own: Sittings;
  strangers: Sittings[];
}

/** Cuts the margins, which keep their order, wherever the sitting changes. */
export function bySitting(margins: number[], sittings: number[]): Sittings {
  const starts = sittings.flatMap((sitting, i) => (sitting === sittings[i - 1] ? [] : [i]));
  return starts.map((start, i) => margins.slice(start, starts[i + 1]));
}

/** Whole sittings go to the folds in turn. With too few of them, stretches of time stand in. */
function foldsOf(sittings: number[]): number[] {
  const distinct = [...new Set(sittings)];
  if (distinct.length >= OWNER_FOLDS) return sittings.map((sitting) => distinct.indexOf(sitting) % OWNER_FOLDS);
  return sittings.map((_, i) => Math.floor((i * OWNER_FOLDS) / sittings.length));
}

export function crossValidate(population: FusedPopulation, owner: Person): CrossValidated {
  const captures = locate(population, owner.examples);
  const strangers = strangersTo(owner, population);
  const svm = new OwnerSvm(population, captures, strangers);

  const sittings = owner.examples.map(({ sitting }) => sitting);
  const folds = foldsOf(sittings);
  const margins = Array.from({ length: OWNER_FOLDS }, (_, fold) => {
    const rest = captures.filter((_, i) => folds[i] !== fold);
    return new OwnerSvm(population, rest, strangers).marginsOf(captures);
  });
  return {
    svm,
    own: bySitting(
      folds.map((fold, i) => margins[fold][i]),
      sittings,
    ),
    strangers: svm.heldOutStrangers().map((list, i) => bySitting(list, strangers[i].sittings)),
  };
}
