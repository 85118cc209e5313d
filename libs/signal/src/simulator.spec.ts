import { expect, it } from 'vitest';
import { findFault, simulatePerson, toSignal, whyUnusable } from './index.js';

const capturesOf = (seed) =>
  ['open', 'tap'].flatMap((kind) =>
    [0, 1, 2].flatMap((sitting) => [0, 1, 2].map((index) => simulatePerson(seed).capture(kind, { sitting, index }))),
  );

it('gives the same captures for the same seed', () => {
  expect(capturesOf(7)).toEqual(capturesOf(7));
});

it('gives captures that are all usable and all different', () => {
  const captures = Array.from({ length: 20 }, (_, seed) => capturesOf(seed)).flat();
  expect(captures.filter((motion) => findFault(motion) ?? whyUnusable(motion, toSignal(motion)))).toEqual([]);
  expect(new Set(captures.map(({ accelerometer }) => accelerometer.x.join())).size).toBe(captures.length);
});
