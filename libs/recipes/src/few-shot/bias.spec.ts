import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Random } from '#libs/learning';
import { balancingMargin } from './bias.js';

it('brings false accepts and false rejects within 1% of each other', () => {
  const count = fc.integer({ min: 100, max: 400 });
  const balances = fc.property(fc.nat(), count, count, (seed, owners, others) => {
    const random = new Random(seed);
    const owner = Array.from({ length: owners }, () => 5 + 2 * random.normal());
    const strangers = Array.from({ length: others }, () => 3 + random.normal());
    const margin = balancingMargin(owner, strangers);
    const refused = owner.filter((value) => value < margin).length / owners;
    const accepted = strangers.filter((value) => value > margin).length / others;
    return Math.abs(refused - accepted) <= 0.01;
  });
  fc.assert(balances, { seed: 1 });
});

it('takes the middle of the gap between sides that do not overlap', () => {
  expect(balancingMargin([9, 4], [-7, 2, 0])).toBe(3);
});
