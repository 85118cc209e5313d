import { expect, it } from 'vitest';
import { shortlist } from './shortlist.js';

const some = (length, trust, { axes = 6, receivedAt = 0 } = {}) =>
  Array.from({ length }, () => ({ trust, receivedAt, convention: 'w3c', signal: new Float32Array(axes * 150) }));
const profile = { forgotten: [{ from: 10, to: 20 }] };

it('never lets less trusted captures push out verified ones', () => {
  const [verified, untrusted] = [some(390, 'verified'), some(1000, 'untrusted')];
  const kept = shortlist(profile, [...verified, ...some(300, 'early'), ...untrusted]);
  expect(kept.trusted.map(({ trust }) => trust)).toEqual([...Array(390).fill('verified'), ...Array(10).fill('early')]);
  expect([kept.untrusted.length, kept.untrusted.at(-1) === untrusted.at(-1)]).toEqual([100, true]);
});

it('leaves out what arrived in a forgotten period', () => {
  const captures = [9, 10, 20, 21].flatMap((receivedAt) => some(1, 'verified', { receivedAt }));
  expect(shortlist(profile, captures).trusted.map(({ receivedAt }) => receivedAt)).toEqual([9, 21]);
});

it('uses the gyroscope only if most trusted captures, and enough, have one', () => {
  const axesWith = (six, three) =>
    shortlist(profile, [...some(six, 'verified'), ...some(three, 'verified', { axes: 3 })]).axes;
  expect([axesWith(20, 5), axesWith(19, 5), axesWith(30, 40)]).toEqual([6, 3, 3]);
});
