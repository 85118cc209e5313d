import { expect, it } from 'vitest';
import { Random } from '#libs/learning';
import { gridSearch, rbfGrid } from './grid-search.js';

it('picks the settings that do best on validation data, not those that memorise', () => {
  const random = new Random(1);
  const ring = (radius) =>
    Array.from({ length: 30 }, () => {
      const angle = random.between(0, 2 * Math.PI);
      return Float32Array.of(radius * Math.cos(angle), radius * Math.sin(angle));
    });
  const sides = () => ({ owner: ring(1), others: ring(3) });
  const [memorising, fitting] = rbfGrid([10], [1e6, 0.5]);
  const grid = [{ kernel: { type: 'linear' }, cost: 10 }, memorising, fitting];
  expect(gridSearch(grid, [{ training: sides(), validation: sides() }])).toBe(fitting);
});
