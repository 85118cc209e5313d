import { expect, it } from 'vitest';
import { signalImage } from './image.js';

/** Each value is the number of its axis. */
const signalOf = (axes) => Float32Array.from({ length: axes * 150 }, (_, at) => Math.floor(at / 150));

it('makes any three of the six axes neighbours in 25 rows', () => {
  const image = signalImage(signalOf(6));
  const triples = Array.from({ length: 23 }, (_, row) => [...new Set(image.slice(row, row + 3))].sort().join(''));
  expect(image).toHaveLength(25 * 150);
  expect(new Set(triples.filter(({ length }) => length === 3)).size).toBe(20);
});

it('fills every row from the accelerometer when there is no gyroscope', () => {
  expect(new Set(signalImage(signalOf(3)))).toEqual(new Set([0, 1, 2]));
});
