import { expect, it } from 'vitest';
import { toSignal } from './resample.js';
import { motion, readings, ticks, wave } from './testing/motions.js';
import { whyUnusable } from './unusable.js';

const sensor = (at, hertz = 50) => readings(ticks(hertz), at);
const steady = (...values) => sensor(() => values);
const lying = (z) => sensor((ms) => [0.1 * wave(5, ms), 1.4, z]);
const flickering = sensor((ms) => [0.3, ms === 500 ? 6.1 : 6, 7.7]);

it.each([
  ['a phone in the hand', undefined, {}],
  ['a phone face up', 'flat', { accelerometer: lying(9.7) }],
  ['a phone face down', 'flat', { accelerometer: lying(-9.7) }],
  ['an iPhone face up', 'flat', { convention: 'core-motion', accelerometer: steady(0, 0, -1) }],
  ['a table that is knocked', 'flat', { accelerometer: sensor((ms) => [ms < 200 ? 40 : 0, 0, 9.8]) }],
  ['a phone tilted just enough', undefined, { accelerometer: sensor((ms) => [wave(2, ms), 1.6, 9.7]) }],
  ['a gravity sensor that says flat', 'flat', { gravity: steady(0, 0, 9.8) }],
  ['a gravity sensor that says tilted', undefined, { accelerometer: lying(9.7), gravity: steady(0, 2, 9.6) }],
  ['one value throughout', 'constant', { accelerometer: sensor(() => [1, 6, 7.7], 200), gyroscope: undefined }],
  ['two stuck sensors', 'constant', { accelerometer: steady(1, 6, 7.7), gyroscope: steady(0, 0, 0) }],
  ['a stuck accelerometer in a turning phone', 'constant', { accelerometer: steady(1, 6, 7.7) }],
  [
    'a dead gyroscope on a walk',
    'constant',
    { accelerometer: sensor((ms) => [4 * wave(2, ms), 9, 3]), gyroscope: steady(0, 0, 0) },
  ],
  ['a still phone rounded to 0.1', undefined, { accelerometer: flickering, gyroscope: steady(0, 0, 0) }],
  [
    'a rounded accelerometer at rest',
    undefined,
    { accelerometer: steady(0.3, 6, 7.7), gyroscope: sensor((ms) => [0.01 * wave(8, ms), 0, 0]) },
  ],
])('takes %s for %s', (_, reason, changes) => {
  expect(whyUnusable(motion(changes), toSignal(motion(changes)))).toBe(reason);
});
