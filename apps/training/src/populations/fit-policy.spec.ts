import { expect, it } from 'vitest';
import { NEW_POPULATION } from '#libs/store';
import { isFitDue } from './fit-policy.js';

const fittedTo = (users, { condemned = false, refreshAt = Infinity } = {}) => ({
  ...NEW_POPULATION,
  decided: 1,
  versions: [{ version: 1, condemned }],
  lastFit: { users, captures: 1000 },
  refreshAt,
});

it.each([
  ['little change', fittedTo(20), 23, 1999, false],
  ['a fifth more users', fittedTo(20), 24, 1000, true],
  ['twice the captures', fittedTo(20), 20, 2000, true],
  ['enough users for `strict`', fittedTo(49), 50, 1000, true],
  ['old age', fittedTo(20, { refreshAt: 0 }), 20, 1000, true],
])('after %s', (_, state, users, captures, due) => {
  expect(isFitDue(state, { users, captures }, false)).toBe(due);
});

it('fits while learning is paused only to be rid of an erased person', () => {
  const size = { users: 100, captures: 9000 };
  expect([isFitDue(fittedTo(20), size, true), isFitDue(fittedTo(20, { condemned: true }), size, true)]).toEqual([
    false,
    true,
  ]);
});
