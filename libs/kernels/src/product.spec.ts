import { Matrix } from 'ml-matrix';
import { describe, expect, it } from 'vitest';
import { compact } from './compact.js';
import { fromRows, zeros } from './matrix.js';
import { dotCompactRows, dotLags, dotRows, multiply } from './product.js';

const wavy = (rows, columns) =>
  Array.from({ length: rows }, (_, i) => Array.from({ length: columns }, (_, j) => Math.sin(i * 7 + j * j + rows)));

describe('the matrix product', () => {
  it.each([
    [1, 1, 1],
    [3, 7, 5],
    [2, 8, 4],
    [515, 6, 517],
    [70, 2001, 37],
  ])('matches ml-matrix for %i × %i × %i', (rows, depth, columns) => {
    const [a, b] = [wavy(rows, depth), wavy(depth, columns)];
    const expected = new Matrix(a).mmul(new Matrix(b)).to1DArray();
    const { data } = multiply(fromRows(a), fromRows(b));
    expect(data).toHaveLength(expected.length);
    expect(data.every((value, i) => Math.abs(value - expected[i]) < 1e-3)).toBe(true);
  });

  it.each([8, 1001])('takes compact operands with rows of %i, at a small loss', (depth) => {
    const [a, b] = [fromRows(wavy(70, depth)), fromRows([...wavy(90, depth), Array(depth).fill(0)])];
    const exact = dotRows(a, b).data;
    for (const { data } of [dotCompactRows(a, compact(b)), dotCompactRows(compact(a), compact(b))]) {
      expect(data.every((value, i) => Math.abs(value - exact[i]) < 0.02 * Math.sqrt(depth))).toBe(true);
    }
  });

  it('does not overflow on long rows of equal values', () => {
    const ones = fromRows([Array(20_000).fill(1)]);
    expect(dotCompactRows(ones, compact(ones)).data[0]).toBeCloseTo(20_000, 1);
  });

  it('dots values with themselves at each lag', () => {
    expect([...dotLags(Float32Array.of(1, 2, 3, 4, 5), 6)]).toEqual([55, 40, 26, 14, 5, 0]);
  });

  it('is not tainted by what an earlier call left in the heap', () => {
    const poison = fromRows(Array(8).fill(Array(8).fill(NaN)));
    dotRows(poison, poison);
    expect([...dotRows(fromRows([[1, 2, 3]]), fromRows([[4, 5, 6]])).data]).toEqual([32]);
  });

  it('refuses rows of unequal length', () => {
    expect(() => dotRows(zeros(1, 3), zeros(1, 4))).toThrow('3 and 4');
  });
});
