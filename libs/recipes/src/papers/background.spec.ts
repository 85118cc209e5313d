import { expect, it } from 'vitest';
import { Random } from '#libs/learning';
import { assignRoles, sampleBackground, strangersTo } from './background.js';

/** A capture holds its person's number and its own. */
const crowd = (length, captures, conventionOf = () => 'android') =>
  Array.from({ length }, (_, n) => ({
    id: `person-${n}`,
    convention: conventionOf(n),
    examples: Array.from({ length: captures }, (_, i) => ({ signal: Float32Array.of(n, i) })),
  }));
const backgroundOf = (people) => sampleBackground(assignRoles(people, new Random(1)), ({ signal }) => signal);
const numbers = (lists) => lists.map(([first]) => first[0]);

it('gives each person one role, and makes nobody their own stranger', () => {
  const people = crowd(10, 5);
  const { negatives, heldOut } = backgroundOf(people);
  expect([negatives.length, heldOut.length]).toEqual([7, 3]);
  people.forEach((owner, n) => {
    const strangers = numbers([...strangersTo(owner, negatives), ...strangersTo(owner, heldOut)]);
    expect([...strangers, n].sort()).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 8, 9]);
  });
});

it('stays bounded, and keeps neighbouring captures together', () => {
  const { negatives, heldOut } = backgroundOf(crowd(200, 100));
  expect([...negatives, ...heldOut].flatMap(({ captures }) => captures)).toHaveLength(3000);
  expect(heldOut[0].captures.map(([, i]) => i)).toEqual([0, 1, 2, 3, 4, 45, 46, 47, 48, 49, 95, 96, 97, 98, 99]);
});

it("takes negatives of the owner's convention only where there are enough", () => {
  const people = crowd(24, 5, (n) => (n < 3 ? 'w3c' : 'android'));
  const { negatives } = backgroundOf(people);
  expect(Math.min(...numbers(strangersTo(people[9], negatives)))).toBeGreaterThanOrEqual(3);
  expect(Math.max(...numbers(strangersTo(people[0], negatives)))).toBeGreaterThanOrEqual(3);
});

it('refuses a population too small to hold people out', () => {
  expect(() => backgroundOf(crowd(3, 5))).toThrow('at least 4 people');
});
