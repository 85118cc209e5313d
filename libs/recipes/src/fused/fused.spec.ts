import { serialize } from 'node:v8';
import { beforeAll, describe, expect, it } from 'vitest';
import { dotCompactRows, fromRows, rowsOf } from '#libs/kernels';
import { SAMPLES, simulatePerson, toSignal } from '#libs/signal';
import { decide } from '../recipe.js';
import { mixedPrototypes } from './mixed-prototypes.js';
import { strangersTo } from './owner-svm.js';
import { fused } from './recipe.js';

const context = { kind: 'open', seed: 1 };
const example = (signal, sitting = 0) => ({ signal, sitting, prepared: fused.prepare(signal, 'open') });
const personOf = (id, examples) => ({ id, convention: 'android', examples });
const share = (flags) => flags.filter(Boolean).length / flags.length;

function captures(who, sittings) {
  const person = simulatePerson(who);
  return sittings.flatMap((sitting) =>
    Array.from({ length: 10 }, (_, index) => example(toSignal(person.capture('open', { sitting, index })), sitting)),
  );
}

const simulated = (who) => personOf(`p${who}`, captures(who, [0, 1, 2, 3]));

describe('fused, on simulated people', () => {
  const people = Array.from({ length: 12 }, (_, who) => simulated(who));
  const [owner] = people;
  let population, model;
  const riskOf = (...examples) =>
    fused.score(
      population.shared,
      model.parameters,
      examples.map(({ prepared }) => prepared),
    );
  const passes = (...examples) => decide(model, riskOf(...examples), 'balanced', examples.length) === 'owner';

  beforeAll(async () => {
    population = await fused.fitPopulation(people, context);
    model = await fused.fitProfile(population, owner, context);
  });

  it('knows the owner in later sittings, and refuses people it has never met', () => {
    const strangers = [100, 101, 102, 103, 104, 105].flatMap((who) => captures(who, [0, 1]));
    expect(share(captures(0, [7, 8, 9]).map((capture) => passes(capture)))).toBeGreaterThan(0.7);
    expect(share(strangers.map((capture) => passes(capture)))).toBeLessThan(0.1);
    expect(passes(...captures(0, [7]))).toBe(true);
    expect(passes(...strangers.slice(0, 10))).toBe(false);
  });

  it('validates on all of the owner and on everyone else', () => {
    expect(model.validation).toMatchObject({ ownerCaptures: 40, strangerCaptures: 11 * 40 });
    expect(model.validation.equalErrorRate).toBeLessThan(0.2);
  });

  it('fits the same models again', async () => {
    const again = await fused.fitProfile(await fused.fitPopulation(people, context), owner, context);
    expect(again).toEqual(model);
  });

  it("keeps a profile under 16 kB, and nobody else's capture in what leaves the server", () => {
    expect(serialize(model).length).toBeLessThan(16_000);
    // A copy of a capture would have a cosine of 1 with it.
    for (const { points } of population.background.people.filter(({ id }) => id !== owner.id)) {
      for (const prototypes of [model.parameters.prototypes, population.shared.prototypes]) {
        expect(Math.max(...dotCompactRows(points, prototypes).data)).toBeLessThan(0.95);
      }
    }
  });

  it("sets nearly all of a borrower's captures aside", () => {
    const verdicts = fused.refactorLabels(
      population,
      owner,
      [...captures(0, [5, 6, 7]), ...captures(100, [8])],
      context,
    );
    expect(share(verdicts.slice(0, 30))).toBeGreaterThan(0.6);
    expect(share(verdicts.slice(30))).toBeLessThan(0.2);
  });

  it("learns nothing from a thief's sittings", () => {
    expect(fused.refactorLabels(population, owner, captures(101, [5, 6, 7, 8]), context)).not.toContain(true);
  });

  it.each([0, 9.81, -1e30, 1e-30])('gives a risk to a constant signal of %d', (value) => {
    const risk = riskOf(example(new Float32Array(6 * SAMPLES).fill(value)));
    expect(risk > 0 && risk < 1).toBe(true);
  });

  it('gives a risk to a signal that swings between extremes', () => {
    const risk = riskOf(example(new Float32Array(6 * SAMPLES).map((_, t) => (t % 3 ? 3e38 : -3e38))));
    expect(risk > 0 && risk < 1).toBe(true);
  });
});

describe('fused, with next to nothing to learn from', () => {
  const still = example(new Float32Array(3 * SAMPLES).fill(5));
  const clones = (count, captures) =>
    Array.from({ length: count }, (_, i) => personOf(`p${i}`, Array(captures).fill(still)));

  it.each([
    [1, 1],
    [2, 1],
    [6, 8],
  ])('accepts nobody when %i people sent %i identical captures each', async (count, captures) => {
    const people = clones(count, captures);
    const population = await fused.fitPopulation(people, context);
    const model = await fused.fitProfile(population, people[0], context);
    const risk = fused.score(population.shared, model.parameters, [still.prepared]);
    expect([risk, ...model.thresholds.lenient, ...Object.values(model.validation)].every(Number.isFinite)).toBe(true);
    expect(decide(model, risk, 'lenient', 1)).toBe('other');
  });
});

describe('negatives', () => {
  const backgroundOf = (android, ios) => ({
    background: {
      people: [...Array(android).fill('android'), ...Array(ios).fill('core-motion')].map((convention, i) => ({
        id: `p${i}`,
        convention,
      })),
    },
  });

  it("come from the owner's platform only where it has enough other people", () => {
    expect(strangersTo(personOf('p0', []), backgroundOf(11, 20))).toHaveLength(10);
    expect(strangersTo(personOf('p0', []), backgroundOf(10, 20))).toHaveLength(29);
  });
});

describe('shared prototypes', () => {
  /** Each person lies along an axis of their own, so a prototype's values are people's shares. */
  const apart = (count) =>
    Array.from({ length: count }, (_, who) =>
      fromRows(Array(1 + who).fill(Array.from({ length: 8 }, (_, i) => Number(i === who)))),
    );

  it('mix five people equally, however many captures each has', () => {
    const prototypes = rowsOf(mixedPrototypes(apart(8), 4));
    expect(prototypes).toHaveLength(4);
    for (const prototype of prototypes)
      expect([...prototype].filter(Boolean)).toEqual(Array(5).fill(Math.fround(5 ** -0.5)));
  });

  it('do not exist for four people', () => {
    expect(mixedPrototypes(apart(4), 4).rows).toBe(0);
  });
});
