import { expect, it } from 'vitest';
import { waveletPackets } from './wavelet.js';

const chirp = Float32Array.from({ length: 150 }, (_, t) => Math.sin((t * t) / 60) + t / 50);

it("gives PyWavelets' bands (db4, symmetric ends, in order of frequency)", () => {
  const expected = [
    [0.0192, 0.7646, 1.7991, 2.543],
    [-0.0194, 0.708, 0.0012, -0.3143],
    [0.0, 0.309, 0.0208, 0.1943],
    [0.0002, 0.0177, 0.0674, -0.0805],
  ];
  const actual = waveletPackets(chirp, 2).map((band) => [0, 40, 90, 149].map((t) => band[t]));
  expect(actual).toEqual(expected.map((band) => band.map((value) => expect.closeTo(value, 3))));
});

it('makes bands that add up to the signal', () => {
  const bands = waveletPackets(chirp, 3);
  expect(bands).toHaveLength(8);
  chirp.forEach((value, t) => expect(bands.reduce((sum, band) => sum + band[t], 0)).toBeCloseTo(value, 4));
});
