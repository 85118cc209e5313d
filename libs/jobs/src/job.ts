import type { Example, FitContext, Person, Population, Recipe, RecipeName } from '#libs/recipes';
import { withAxes, type Axes, type CaptureKind, type Convention } from '#libs/signal';
import { unpack, type PackedPopulation, type StoredCapture } from '#libs/store';

// What label refactoring and training send to their worker threads, and how a thread turns it into a recipe's input.

/** A sitting is a run of captures with no longer gap than this. */
const SITTING_GAP_MS = 30 * 60_000;

export interface RecipeJob {
  recipe: RecipeName;
  kind: CaptureKind;
  axes: Axes;
}

export interface StoredPerson {
  id: string;
  convention: Convention;
  captures: StoredCapture[];
}

/** The bytes are in shared memory, so that sending them with every job copies nothing. */
export interface SharedPopulation extends PackedPopulation {
  key: string;
}

export interface ProfileJob extends RecipeJob {
  population: SharedPopulation;
  owner: StoredPerson;
}

/** One seed for every fit, so that two replicas given the same captures train the same model. */
export const contextOf = ({ kind }: RecipeJob): FitContext => ({ kind, seed: 1 });

/** In the order given. A capture is prepared anew if the recipe, or the sensors that count, have changed. */
export function toExamples(recipe: Recipe, { kind, axes }: RecipeJob, captures: StoredCapture[]): Example[] {
  const times = captures.map(({ capturedAt }) => capturedAt).sort((a, b) => a - b);
  const sittingStarts = times.filter((time, i) => i === 0 || time - times[i - 1] > SITTING_GAP_MS);
  return captures.map((capture) => {
    const signal = withAxes(capture.signal, axes);
    const kept = signal.length === capture.signal.length ? capture.prepared : undefined;
    return {
      signal,
      prepared: kept?.version === recipe.version ? kept.values : recipe.prepare(signal, kind),
      sitting: sittingStarts.findLastIndex((start) => start <= capture.capturedAt),
    };
  });
}

export function toPerson(recipe: Recipe, job: RecipeJob, { id, convention, captures }: StoredPerson): Person {
  return { id, convention, examples: toExamples(recipe, job, captures) };
}

let last: { key: string; population: Population } | undefined;

/** A thread keeps the last population that it unpacked, since a tenant's jobs come in runs. */
export function unpackPopulation({ key, shared, background }: SharedPopulation): Population {
  if (last?.key !== key)
    last = { key, population: { shared: unpack(shared.slice()), background: unpack(background.slice()) } };
  return last.population;
}
