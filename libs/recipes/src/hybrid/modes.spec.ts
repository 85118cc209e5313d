import { expect, it } from 'vitest';
import { Random } from '#libs/learning';
import { axis, permutationEntropy, STATISTICS, vmd } from '#libs/signal';
import { channelStatistics, denoisedModes } from './modes.js';

const random = new Random(1);
/** Axis i swings around 3i; the last three are a gyroscope's. */
const signal = Float32Array.from(
  { length: 900 },
  (_, at) => 3 * Math.floor(at / 150) + Math.sin(at / 5) + random.normal() / 4,
);

it('keeps five modes of each accelerometer axis, in order, without the one of the highest entropy', () => {
  const prepared = denoisedModes(signal);
  expect(prepared).toHaveLength(15 * 150);
  for (const index of [0, 1, 2]) {
    const modes = vmd([axis(signal, index)])[0].map(({ values }) => values);
    const [noise] = modes.toSorted((a, b) => permutationEntropy(b) - permutationEntropy(a));
    const kept = [0, 1, 2, 3, 4].map((k) => prepared.filter((_, at) => at % 15 === 5 * index + k));
    expect(kept).toEqual(modes.filter((mode) => mode !== noise));
  }
});

it('describes a capture by nine statistics of each channel', () => {
  const features = channelStatistics(denoisedModes(signal), 'open');
  const meanOf = (channel) => features[channel * STATISTICS.length + STATISTICS.indexOf('mean')];
  expect(features).toHaveLength(135);
  expect([0, 5, 10, 11].map(meanOf)).toEqual([0, 3, 6, 0].map((level) => expect.closeTo(level, 0)));
});
