import { describe, expect, it } from 'vitest';
import { STATISTICS, permutationEntropy, statistics, windowStatistics } from './statistics.js';

const named = (values) => Object.fromEntries(STATISTICS.map((name, i) => [name, values[i]]));
const ramp = Float32Array.from({ length: 150 }, (_, i) => i);
const series = Float32Array.of(4, 7, 9, 10, 6, 11, 3);

describe('permutationEntropy', () => {
  it('counts orderings', () => {
    // Four rises and two falls; of the five triples, two pairs share an ordering.
    expect(permutationEntropy(series, 2)).toBeCloseTo(0.9183, 4);
    expect(permutationEntropy(series, 3) * Math.log2(6)).toBeCloseTo(1.5219, 4);
  });

  it('is 0 for a ramp and 1 when every ordering comes once', () => {
    expect(permutationEntropy(ramp, 5)).toBe(0);
    expect(permutationEntropy(Float32Array.of(1, 2, 6, 5, 4, 8, 3, 7))).toBeCloseTo(1, 10);
  });
});

describe('statistics', () => {
  it("follows the paper's formulas", () => {
    // Offsets from the mean of 4 are −3, −2, −1 and 6.
    const deviation = Math.sqrt(50 / 3);
    expect(named(statistics(Float32Array.of(1, 2, 3, 10)))).toEqual({
      rms: expect.closeTo(Math.sqrt(114 / 4), 9),
      mean: 4,
      standardDeviation: expect.closeTo(deviation, 9),
      variance: 12.5,
      range: 9,
      kurtosis: expect.closeTo(1394 / 4 / deviation ** 4, 9),
      skewness: expect.closeTo(180 / 4 / deviation ** 3, 9),
      averageDeviation: 3,
      permutationEntropy: 0,
    });
  });

  it('is finite on constant values', () => {
    expect(statistics(new Float32Array(10).fill(2))).toEqual([2, 2, 0, 0, 0, 0, 0, 0, 0]);
  });
});

it.each([
  ['open', 29, [4.5, 9.5]],
  ['tap', 14, [9.5, 19.5]],
])('cuts an %s capture into %i half-overlapping windows of 0.2 s', (kind, count, firstMeans) => {
  const means = windowStatistics(ramp, kind).map((window) => named(window).mean);
  expect(means).toHaveLength(count);
  expect(means.slice(0, 2)).toEqual(firstMeans);
});
