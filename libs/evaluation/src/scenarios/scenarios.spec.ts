import { describe, expect, it } from 'vitest';
import {
  errorRates,
  evaluate,
  imitate,
  imitation,
  lend,
  lentPhone,
  meanAcceleration,
  splitByTrust,
  stolenPhone,
} from '../index.js';
import { distinctGrips, gripRecipe, simulatedDataSet } from '../testing/toy.js';

const evaluation = await evaluate(distinctGrips(), gripRecipe);
const close = (values) => values.map((value) => expect.closeTo(value, 3));

describe('imitation', () => {
  const { signal } = simulatedDataSet(1).people[0].probe[0];
  const mean = meanAcceleration(signal);
  const vectorAt = (values, first, k) => [0, 1, 2].map((row) => values[(first + row) * 150 + k]);
  const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);

  it('moves the mean to the gravity vector, and changes nothing if it is there', () => {
    expect(meanAcceleration(imitate(signal, [9, -3, 1]))).toEqual(close([9, -3, 1]));
    expect([...imitate(signal, mean)]).toEqual(close([...signal]));
  });

  it.each([[[mean[2], mean[0], mean[1]]], [mean.map((value) => -value)]])(
    'turns both sensors as one body',
    (gravity) => {
      const shape = (values) => {
        const [a, b, w] = [vectorAt(values, 0, 3), vectorAt(values, 0, 90), vectorAt(values, 3, 40)];
        const handedness = dot(w, [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]);
        return [dot(a, b), dot(a, w), dot(w, w), handedness];
      };
      expect(shape(imitate(signal, gravity))).toEqual(close(shape(signal)));
    },
  );

  it('defeats a recipe that knows only the grip', async () => {
    expect(errorRates(evaluation.trials).falseAccepts.strict).toBe(0);
    expect(await imitation(evaluation)).toMatchObject({ falseAccepts: { strict: 1 }, falseRejects: { strict: 0 } });
  });
});

describe('a lent phone', () => {
  const captures = (who, length, sitting = () => 0) =>
    Array.from({ length }, (_, i) => ({ who, i, sitting: sitting(i) }));

  it('trusts every other recording, or half of a lone one', () => {
    const places = (some) => splitByTrust(some).untrusted.map(({ i }) => i);
    expect(places(captures('o', 6, (i) => i >> 1))).toEqual([2, 3]);
    expect(places(captures('o', 6))).toEqual([3, 4, 5]);
  });

  it("replaces a fifth of the captures, in runs, within the owner's sitting", () => {
    const lent = lend(
      captures('o', 100),
      captures('b', 50, () => 9),
    );
    expect(lent.map(({ who }) => who).join('')).toMatch(/^o+b{10}o+b{10}o+$/);
    expect(new Set(lent.filter(({ who }) => who === 'b').map(({ i }) => i)).size).toBe(20);
    expect(lent.every(({ sitting }) => sitting === 0)).toBe(true);
  });

  it('teaches the borrower to a model only without label refactoring', async () => {
    const { clean, lent, kept } = await lentPhone(evaluation);
    const arms = [clean.unfiltered, clean.refactored, lent.unfiltered, lent.refactored];
    expect(arms.map(({ borrowerAccepted }) => borrowerAccepted.balanced)).toEqual([0, 0, 1, 0]);
    expect(kept).toEqual({ owners: 1, borrowers: 0 });
  });
});

it('shows a thief being learnt when label refactoring lets everything through', async () => {
  expect(await stolenPhone(evaluation)).toMatchObject({
    after: { balanced: 0 },
    afterUnfiltered: { balanced: 1 },
    kept: 0,
  });
  const recipe = { ...gripRecipe, refactorLabels: (_, __, untrusted) => untrusted.map(() => true) };
  expect(await stolenPhone({ ...evaluation, recipe })).toMatchObject({
    before: { balanced: 0 },
    after: { balanced: 1 },
    kept: 1,
  });
});
