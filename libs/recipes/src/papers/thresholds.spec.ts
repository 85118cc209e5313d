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

it('keeps near the expected margin with few held-out people, and follows them when they are many', () => {
  const expected = { margins: { lenient: 0.8, balanced: 0.9, strict: 1.1 }, people: 12 };
  const marginWith = (people, centre) => {
    const strangers = Array.from({ length: people }, () => [centre, centre]);
    const [risk] = calibratedWithin(0, {}, { owner: [1], strangers }, expected).thresholds.balanced;
    return Math.log(1 / risk - 1);
  };
  expect(marginWith(3, -1)).toBeCloseTo(0.72);
  expect(marginWith(3, 1.4)).toBeCloseTo(1);
  expect(marginWith(588, 1.4)).toBeCloseTo(1.39);
  expect(marginWith(0, 0)).toBe(Infinity);
});
