import { Matrix } from 'ml-matrix';
import { describe, expect, it } from 'vitest';
import { dotRows, fromRows, multiply, zeros } from './matrix.js';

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

  it('is not tainted by what an earlier call left in the heap', () => {
    const poison = fromRows(Array(8).fill(Array(8).fill(NaN)));
    dotRows(poison, poison);
    expect([...dotRows(fromRows([[1, 2, 3]]), fromRows([[4, 5, 6]])).data]).toEqual([32]);
  });

  it('refuses rows of unequal length', () => {
    expect(() => dotRows(zeros(1, 3), zeros(1, 4))).toThrow('3 and 4');
  });
});
