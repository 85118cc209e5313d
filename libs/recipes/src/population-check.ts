import { equalErrorRate, evenlySpaced, mean, Random } from '#libs/learning';
import type { Example, FitContext, Person, Population, Recipe } from './recipe.js';

export interface CurrentPopulation {
  population: Population;
  /** Everyone whose captures it was fitted to. */
  personIds: readonly string[];
}

export interface CheckedPopulation {
  population: Population;
  /** On the held-out people, from 0 to 1. Null when there was nothing, or nobody, to compare with. */
  equalErrorRate: number | null;
}

const PANEL = { least: 3, most: 12, share: 0.25 };
/** For each person on the panel. Few captures keep the check affordable for recipes that train a network per owner. */
const CAPTURES = { least: 10, enrolled: 40, probed: 60 };
/** A candidate is forgiven one standard error of the difference, and never more than this. */
const MAX_NOISE = 0.02;
/** With fewer people than this a model misses the panel's captures, so a candidate that passes is refitted with them. */
const ENOUGH_WITHOUT_PANEL = 40;

/** Cuts at the change of sitting nearest the middle, or at the middle if that would leave one side under a quarter. */
function earlierAndLater({ examples }: Person): [Example[], Example[]] {
  const middle = Math.floor(examples.length / 2);
  const cuts = examples.flatMap(({ sitting }, i) => (i > 0 && sitting !== examples[i - 1].sitting ? [i] : []));
  const near = cuts.filter((cut) => Math.abs(cut - middle) <= middle / 2);
  const [cut = middle] = near.sort((a, b) => Math.abs(a - middle) - Math.abs(b - middle));
  return [examples.slice(0, cut), examples.slice(cut)];
}

/** Each panellist enrols with their earlier captures, and is tried with everybody's later ones. */
async function errorsOf(
  recipe: Recipe,
  population: Population,
  panel: Person[],
  context: FitContext,
): Promise<{ pooled: number; byOwner: number[] }> {
  const halves = panel.map(earlierAndLater);
  const trials: [own: number[], foreign: number[]][] = [];
  for (const [i, person] of panel.entries()) {
    const examples = evenlySpaced(halves[i][0], CAPTURES.enrolled);
    const { parameters } = await recipe.fitProfile(population, { ...person, examples }, context);
    const risks = halves.map(([, later]) =>
      evenlySpaced(later, CAPTURES.probed).map(({ prepared }) =>
        recipe.score(population.shared, parameters, [prepared]),
      ),
    );
    trials.push([risks[i], risks.toSpliced(i, 1).flat()]);
  }
  return {
    pooled: equalErrorRate(
      trials.flatMap(([own]) => own),
      trials.flatMap(([, foreign]) => foreign),
    ),
    byOwner: trials.map(([own, foreign]) => equalErrorRate(own, foreign)),
  };
}

function standardError(values: number[]): number {
  const centre = mean(values);
  const squares = values.reduce((sum, value) => sum + (value - centre) ** 2, 0);
  return Math.sqrt(squares / (values.length - 1) / values.length);
}

/**
 * Fits a population, and returns it unless it tells a panel of people apart worse than the current one does.
 *
 * A model has an edge on people it has met, so the panel is of newcomers, whom the candidate is not shown either. When
 * too few have joined, it is of people whom both have met, and only their later captures are kept from the candidate.
 */
export async function fitPopulationUnlessWorse(
  recipe: Recipe,
  people: Person[],
  current: CurrentPopulation | undefined,
  context: FitContext,
): Promise<CheckedPopulation | undefined> {
  const met = new Set(current?.personIds);
  const eligible = people.filter(({ examples }) => examples.length >= CAPTURES.least);
  const newcomers = eligible.filter(({ id }) => !met.has(id));
  const pool = newcomers.length >= PANEL.least ? newcomers : eligible.filter(({ id }) => met.has(id));
  const size = Math.min(PANEL.most, Math.max(PANEL.least, Math.floor(PANEL.share * people.length)));
  if (!current || pool.length < PANEL.least || people.length < 2 * PANEL.least) {
    return { population: await recipe.fitPopulation(people, context), equalErrorRate: null };
  }

  const panel = new Random(context.seed).sample(pool, size);
  const shown = people.flatMap((person) => {
    if (!panel.includes(person)) return [person];
    return met.has(person.id) ? [{ ...person, examples: earlierAndLater(person)[0] }] : [];
  });
  const candidate = await recipe.fitPopulation(shown, context);
  const before = await errorsOf(recipe, current.population, panel, context);
  const after = await errorsOf(recipe, candidate, panel, context);
  const noise = standardError(after.byOwner.map((rate, i) => rate - before.byOwner[i]));
  if (after.pooled > before.pooled + Math.min(noise, MAX_NOISE)) return undefined;

  const complete = people.length - panel.length >= ENOUGH_WITHOUT_PANEL;
  return {
    population: complete ? candidate : await recipe.fitPopulation(people, context),
    equalErrorRate: after.pooled,
  };
}
