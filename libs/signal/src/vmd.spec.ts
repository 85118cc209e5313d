import { expect, it } from 'vitest';
import reference from './fixtures/vmd.json' with { type: 'json' };
import { vmd } from './vmd.js';

const farthest = (actual, expected) => Math.max(...expected.map((value, t) => Math.abs(value - actual[t])));

// vmdpy returns its second-last iterate and copies a bin into the Nyquist one, which moves values by up to 3e-3.
it.each(reference.cases)('matches vmdpy on a synthetic $kind signal', ({ signal, modes, centreFrequencies }) => {
  const [actual] = vmd([Float32Array.from(signal)]);
  expect(actual).toHaveLength(6);
  actual.forEach(({ values, centreFrequency }, k) => {
    expect(farthest(values, modes[k])).toBeLessThan(3e-3);
    expect(centreFrequency).toBeCloseTo(centreFrequencies[k], 3);
  });
});

it('decomposes axes together as it does alone, whatever came before', () => {
  const axes = reference.cases.slice(0, 3).map(({ signal }) => Float32Array.from(signal));
  const alone = axes.flatMap((values) => vmd([values]));
  vmd([new Float32Array(150).fill(NaN)]);
  expect(vmd(axes)).toEqual(alone);
});

it.each([0, 9.81])('puts a constant %d in the lowest mode and nothing in the others', (level) => {
  const [modes] = vmd([new Float32Array(150).fill(level)]);
  modes.forEach(({ values, centreFrequency }, k) => {
    expect(farthest(values, Array(150).fill(k === 0 ? level : 0))).toBeLessThan(1e-4);
    expect(centreFrequency).not.toBeNaN();
  });
});

it('finds the tones of a chord with any number of modes', () => {
  const chord = Float32Array.from(
    { length: 150 },
    (_, t) => 5 + Math.sin(0.3 * Math.PI * t) + Math.cos(0.7 * Math.PI * t),
  );
  const centres = vmd([chord], 3)[0].map(({ centreFrequency }) => centreFrequency);
  expect(centres).toEqual([0, 0.15, 0.35].map((frequency) => expect.closeTo(frequency, 2)));
});

it('refuses an axis of another length', () => {
  expect(() => vmd([new Float32Array(450)])).toThrow('not 450');
});
