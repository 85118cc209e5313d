import { expect, it } from 'vitest';
import { DAY } from '#libs/contracts';
import { keyedHash, NEW_ENROLMENT } from '#libs/store';
import { count } from './counting.js';

const arrivals = (length, trust = 'verified') =>
  Array.from({ length }, (_, i) => ({
    id: keyedHash(new Uint8Array(1), 'test', String(i)),
    trust,
    content: { signal: [] },
  }));
const trainedOn = (trusted) => ({
  ...NEW_ENROLMENT,
  held: { trusted, untrusted: 0 },
  wanted: 1,
  trained: 1,
  wantedAt: Date.now(),
});
const daysToTraining = ({ counted: { retrain } }) => retrain && Math.round((retrain.at - Date.now()) / DAY);

it('trains first at 20 trusted captures', () => {
  expect(daysToTraining(count(NEW_ENROLMENT, [...arrivals(19), ...arrivals(50, 'untrusted')]))).toBeNull();
  expect(daysToTraining(count(NEW_ENROLMENT, arrivals(20, 'early')))).toBe(0);
});

it('trains again on growth by half, and otherwise in a week', () => {
  expect(daysToTraining(count(trainedOn(100), arrivals(49)))).toBe(7);
  expect(daysToTraining(count(trainedOn(100), arrivals(50, 'untrusted')))).toBe(0);
});

it('trains a full profile at most weekly, on a sample of what arrives, and still counts it all', () => {
  const result = count(trainedOn(400), arrivals(5000, 'untrusted'));
  expect([daysToTraining(result), result.counted.usable]).toEqual([7, 5000]);
  expect(result.kept.length).toBeGreaterThan(400);
  expect(result.kept.length).toBeLessThan(600);
});

it('does not let a steady stream put training off for ever', () => {
  const waiting = { ...trainedOn(20), retrain: { at: Date.now(), since: Date.now() - 60_000 } };
  expect(count(waiting, arrivals(10)).counted.retrain.at).toBeLessThan(Date.now());
});
