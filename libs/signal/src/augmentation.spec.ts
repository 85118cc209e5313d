import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Random } from '#libs/learning';
import { augment } from './augmentation.js';
import { axis } from './signal.js';

/** Each value is its own time plus one, so a result shows where each sample was read. */
const clock = Float32Array.from({ length: 900 }, (_, at) => 1 + (at % 150));
const augmented = (...augmentations) => augment(clock, augmentations, new Random(1));

it('adds noise of the given deviation', () => {
  const noise = augmented({ method: 'noise', deviation: 0.5 }).map((value, at) => value - clock[at]);
  expect(Math.hypot(...noise) / Math.sqrt(noise.length)).toBeCloseTo(0.5, 1);
});

it('crops a stretched signal equally on both sides', () => {
  const stretched = axis(augmented({ method: 'temporal-scaling', factor: 2 }), 5);
  expect([stretched[0], stretched[1], stretched[149]]).toEqual([38.25, 38.75, 112.75]);
});

it('pads a contracted signal with zeros on both sides', () => {
  const contracted = axis(augmented({ method: 'temporal-scaling', factor: 0.5 }), 0);
  expect([37, 38, 111, 112].map((t) => contracted[t])).toEqual([0, 2.5, 148.5, 0]);
});

it.each([
  ['left-to-right-warp', -1],
  ['right-to-left-warp', 1],
])('keeps the ends and moves the middle one way, on all axes alike, in a %s', (method, direction) => {
  const warps = fc.property(fc.nat(), (seed) => {
    const signal = augment(clock, [{ method }], new Random(seed));
    const warped = axis(signal, 0);
    expect([warped[0], warped[149]]).toEqual([1, 150]);
    expect(warped).toEqual(warped.toSorted());
    expect(warped.every((value, t) => direction * (value - clock[t]) >= 0)).toBe(true);
    expect(axis(signal, 4)).toEqual(warped);
  });
  fc.assert(warps, { seed: 1, numRuns: 30 });
  expect(augmented({ method })).not.toEqual(clock);
});

it('combines augmentations in turn and leaves the original alone', () => {
  const both = augmented({ method: 'temporal-scaling', factor: 2 }, { method: 'intensity-scaling', factor: 4 });
  expect([both[0], clock[0]]).toEqual([153, 1]);
});
