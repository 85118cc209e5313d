import { expect, it } from 'vitest';
import { Random } from '#libs/learning';
import { areaUnderCurve, classScores, equalErrorInterval, errorRates, operatingPoints } from './index.js';

const trial = (owner, person, risk) => ({
  owner,
  person,
  risk,
  accepted: { lenient: risk < 0.7, balanced: risk < 0.5, strict: risk < 0.2 },
});
const TRIALS = [
  ...[0.1, 0.2, 0.3, 0.6].map((risk) => trial('a', 'a', risk)),
  ...[0.3, 0.4, 0.7, 0.8, 0.8, 0.9, 0.9, 1].map((risk) => trial('a', 'b', risk)),
];

it('counts errors by the decisions, and the EER by the risks', () => {
  expect(errorRates(TRIALS)).toMatchObject({
    equalErrorRate: 0.25,
    falseAccepts: { lenient: 0.25, balanced: 0.25, strict: 0 },
    falseRejects: { lenient: 0, balanced: 0.25, strict: 0.75 },
  });
  expect(errorRates(TRIALS.slice(0, 4)).equalErrorRate).toBeNaN();
});

it('gives precision, recall and F1 for both classes', () => {
  expect(classScores(TRIALS, 'balanced')).toEqual({
    owner: { precision: 3 / 5, recall: 3 / 4, f1: 2 / 3 },
    others: { precision: 6 / 7, recall: 6 / 8, f1: 0.8 },
    accuracy: 9 / 12,
  });
});

it('gives as the AUC the share of pairs in the right order, with ties as halves', () => {
  expect(areaUnderCurve(operatingPoints(TRIALS))).toBeCloseTo((8 + 8 + 7.5 + 6) / 32, 12);
});

it('widens the interval when the errors come from a few people, however many trials there are', () => {
  const random = new Random(1);
  const people = Array.from({ length: 20 }, (_, i) => i);
  const population = (isHard) =>
    people.flatMap((owner) =>
      people.flatMap((person) =>
        Array.from({ length: owner === person ? 100 : 5 }, (_, i) =>
          trial(owner, person, random.next() / 2 + (owner === person && !isHard(owner, i) ? 0 : 0.5)),
        ),
      ),
    );
  const [spread, clustered] = [population((_, i) => i < 20), population((owner) => owner < 4)];
  const widthOf = (trials) => {
    const [low, high] = equalErrorInterval(trials);
    expect(errorRates(trials).equalErrorRate).toSatisfy((rate) => rate > low && rate < high);
    return high - low;
  };
  expect(widthOf(clustered)).toBeGreaterThan(4 * widthOf(spread));
});
