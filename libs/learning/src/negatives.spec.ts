import { expect, it } from 'vitest';
import { stratifiedSample } from './negatives.js';
import { Random } from './random.js';

const groups = Object.entries({ a: 500, b: 40, c: 3 }).map(([name, length]) =>
  Array.from({ length }, (_, i) => `${name}${i}`),
);
const quotas = (sample) => [...'abc'].map((name) => sample.filter((item) => item.startsWith(name)).length);

it.each([
  [9, [3, 3, 3]],
  [43, [20, 20, 3]],
  [143, [100, 40, 3]],
  [9999, [500, 40, 3]],
])('shares a sample of %i equally, as far as each group can', (count, expected) => {
  const sample = stratifiedSample(groups, count, new Random(1));
  expect(quotas(sample)).toEqual(expected);
  expect(new Set(sample).size).toBe(sample.length);
});

it('depends on the seed alone', () => {
  const [first, again, other] = [1, 1, 2].map((seed) => stratifiedSample(groups, 20, new Random(seed)));
  expect(again).toEqual(first);
  expect(other).not.toEqual(first);
});
