import { expect, it } from 'vitest';
import { calibratedWithin } from './thresholds.js';

const around = (centre) => Array.from({ length: 100 }, (_, i) => centre + i / 100);

it('stops at the boundary when the held-out people are all far from the owner, and validates there', () => {
  const { thresholds, validation } = calibratedWithin(0, {}, { owner: [-0.5, 1, 1, 1], strangers: [around(-3)] });
  expect(new Set(Object.values(thresholds).flat())).toEqual(new Set([0.5]));
  expect(validation).toMatchObject({ falseAcceptRate: 0, falseRejectRate: 0.25 });
});

it('is stricter than the boundary when held-out people cross it', () => {
  const { thresholds, validation } = calibratedWithin(0, {}, { owner: [2], strangers: [around(-0.5)] });
  expect(thresholds.balanced[0]).toBeLessThan(0.4);
  expect(validation.falseAcceptRate).toBeLessThanOrEqual(0.05);
});
