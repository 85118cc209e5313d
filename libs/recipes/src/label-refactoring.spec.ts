import { expect, it } from 'vitest';
import { Random } from '#libs/learning';
import { ownersCaptures } from './label-refactoring.js';

const random = new Random(5);

/** A synthetic person: a cloud around a centre of their own, with a constant feature at the end. */
function person() {
  const centre = Array.from({ length: 12 }, () => 2 * random.normal());
  return (length) => Array.from({ length }, () => Float32Array.of(...centre.map((at) => at + random.normal()), 7));
}

const [owner, borrower] = [person(), person()];
const others = Array.from({ length: 10 }, () => person()(40));
const share = (verdicts) => verdicts.filter(Boolean).length / verdicts.length;

it("keeps the owner's captures and sets aside those of a borrower it has never seen", () => {
  const verdicts = ownersCaptures({ trusted: owner(40), untrusted: [...owner(160), ...borrower(40)], others }, 1);
  expect(share(verdicts.slice(0, 160))).toBeGreaterThan(0.75);
  expect(share(verdicts.slice(160))).toBeLessThan(0.05);
});

it('accepts nothing without trusted captures, or without other people', () => {
  expect(ownersCaptures({ trusted: [], untrusted: owner(2), others }, 1)).toEqual([false, false]);
  expect(ownersCaptures({ trusted: owner(20), untrusted: owner(2), others: [] }, 1)).toEqual([false, false]);
});
