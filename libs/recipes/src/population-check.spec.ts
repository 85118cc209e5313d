import { describe, expect, it } from 'vitest';
import { Random } from '#libs/learning';
import { fitPopulationUnlessWorse } from './population-check.js';

const context = { kind: 'open', seed: 1 };

/** A capture is a person's number and a random one; a population says how much of the latter blurs the former. */
function crowd(count) {
  const random = new Random(2);
  return Array.from({ length: count }, (_, who) => ({
    id: `p${who}`,
    convention: 'android',
    examples: Array.from({ length: 40 }, (_, i) => ({
      prepared: Float32Array.of(who, random.normal()),
      sitting: i < 15 ? 0 : 1,
    })),
  }));
}

function recipeWithBlur(blur) {
  const seen = { fits: [], owners: new Set() };
  const recipe = {
    fitPopulation: async (people) => ({ shared: { blur, fit: seen.fits.push(people) } }),
    fitProfile: async (_, { id, examples }) => (seen.owners.add(id), { parameters: examples[0].prepared[0] }),
    score: (shared, who, [[person, noise]]) => Math.tanh(Math.abs(person - who + shared.blur * noise) / 100),
  };
  return { recipe, ...seen };
}

const currentOf = (people, blur) => ({ population: { shared: { blur } }, personIds: people.map(({ id }) => id) });

describe('fitPopulationUnlessWorse', () => {
  const people = crowd(20);

  it('fits a first population on everyone', async () => {
    const { recipe, fits } = recipeWithBlur(1);
    expect(await fitPopulationUnlessWorse(recipe, people, undefined, context)).toMatchObject({ equalErrorRate: null });
    expect(fits).toEqual([people]);
  });

  it.each([10, 20])('keeps the current one, fitted to %i of 20 people, if the candidate is worse', async (met) => {
    const current = currentOf(people.slice(0, met), 0.1);
    expect(await fitPopulationUnlessWorse(recipeWithBlur(10).recipe, people, current, context)).toBeUndefined();
  });

  it.each([0.1, 10])('accepts a candidate that is no worse, and refits it with the panel', async (blur) => {
    const { recipe, fits } = recipeWithBlur(blur);
    const result = await fitPopulationUnlessWorse(recipe, people, currentOf(people.slice(0, 10), 10), context);
    expect(fits[result.population.shared.fit - 1]).toEqual(people);
    expect(result.equalErrorRate > 0).toBe(blur === 10);
  });

  it('judges on people whom neither model has met, and publishes that very model in a large population', async () => {
    const { recipe, fits, owners } = recipeWithBlur(1);
    const many = crowd(60);
    const current = currentOf(many.slice(0, 30), 1);
    await fitPopulationUnlessWorse(recipe, many, current, context);
    const met = [...current.personIds, ...fits.flat().map(({ id }) => id)];
    expect(owners.size).toBe(12);
    expect(met.filter((id) => owners.has(id))).toEqual([]);
  });

  it('keeps the later sittings from the candidate when nobody is new', async () => {
    const { recipe, fits, owners } = recipeWithBlur(1);
    await fitPopulationUnlessWorse(recipe, people, currentOf(people, 1), context);
    const panellists = fits[0].filter(({ id }) => owners.has(id));
    expect(panellists.map(({ examples }) => examples.length)).toEqual([15, 15, 15, 15, 15]);
  });
});
