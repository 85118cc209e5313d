import { beforeAll, describe, expect, it } from 'vitest';
import { equalErrorRate } from '#libs/learning';
import { fewShotWith } from '../few-shot/recipe.js';
import { hybrid } from '../hybrid/recipe.js';
import { decide } from '../recipe.js';
import { context, examplesOf, personOf } from './testing/people.js';

const share = (verdicts) => verdicts.filter(Boolean).length / verdicts.length;
const augmentation = { methods: [{ method: 'noise', deviation: 0.025 }], ratio: 0.5 };

describe.each([
  ['hybrid', hybrid],
  ['few-shot with the CNN', fewShotWith({ network: 'cnn', epochs: 3 })],
  ['few-shot with the ConvLSTM and augmentation', fewShotWith({ network: 'conv-lstm', epochs: 5, augmentation })],
])('%s, on simulated people', (_, recipe) => {
  const people = Array.from({ length: 10 }, (_, seed) => personOf(recipe, seed, seed === 4 ? 40 : 20));
  const owner = people[4];
  const later = examplesOf(recipe, 4, 30, 50);
  const strangers = Array.from({ length: 30 }, (_, i) => examplesOf(recipe, 100 + i, 1)[0]);
  let population, model;
  const riskOf = (...examples) =>
    recipe.score(
      population.shared,
      model.parameters,
      examples.map(({ prepared }) => prepared),
    );

  beforeAll(async () => {
    // Models reach other threads, and the store, as plain data.
    population = structuredClone(await recipe.fitPopulation(people, context));
    model = structuredClone(await recipe.fitProfile(population, owner, context));
  });

  it('tells an owner who is in the population from strangers it has never seen', () => {
    const [own, foreign] = [later, strangers].map((examples) => examples.map((example) => riskOf(example)));
    const accepted = (risks) => share(risks.map((risk) => decide(model, risk, 'balanced', 1) === 'owner'));
    expect(equalErrorRate(own, foreign)).toBeLessThan(0.3);
    expect(accepted(own)).toBeGreaterThan(0.3 + accepted(foreign));
  });

  it('fuses captures into one risk between theirs', () => {
    const fused = riskOf(later[0], strangers[0]);
    expect((fused - riskOf(later[0])) * (fused - riskOf(strangers[0]))).toBeLessThan(0);
  });

  it('validates on the newest fifth and on held-out people', () => {
    const heldOut = population.background.heldOut.filter(({ id }) => id !== owner.id);
    expect(model.validation).toMatchObject({ ownerCaptures: 8, strangerCaptures: 20 * heldOut.length });
    expect(model.validation.falseAcceptRate).toBeLessThanOrEqual(0.05);
  });

  it('never takes a capture that is not a number for the owner', () => {
    const prepared = recipe.prepare(later[0].signal.with(3, NaN), context.kind);
    expect(decide(model, riskOf({ prepared }), 'lenient', 1)).toBe('other');
  });

  it("keeps more of the owner's untrusted captures than of strangers'", () => {
    const verdicts = recipe.refactorLabels(population, owner, [...later, ...strangers], context);
    expect(share(verdicts.slice(0, 30)) - share(verdicts.slice(30))).toBeGreaterThan(0.3);
  });
});
