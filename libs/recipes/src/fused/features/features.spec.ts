import { describe, expect, it } from 'vitest';
import { axis, SAMPLES, simulatePerson, toSignal } from '#libs/signal';
import { featuresOf } from './features.js';

const signal = toSignal(simulatePerson(1).capture('open', { sitting: 0, index: 0 }));
const distance = (a, b, groups) => {
  const [first, second] = [a, b].map((each) => featuresOf(each, groups));
  return Math.max(...first.map((value, i) => Math.abs(value - second[i])));
};

describe('featuresOf', () => {
  it('describes the body frame alike however the phone is turned', () => {
    const rotation = [
      [2, -1, 2],
      [2, 2, -1],
      [-1, 2, 2],
    ];
    const turned = signal.map((_, at) => {
      const row = Math.floor(at / SAMPLES);
      const turn = (sum, share, i) => sum + (share / 3) * axis(signal, row - (row % 3) + i)[at % SAMPLES];
      return rotation[row % 3].reduce(turn, 0);
    });
    expect(distance(signal, turned, ['rhythm', 'orbit', 'bodyCouplings'])).toBeLessThan(0.01);
    expect(distance(signal, turned, ['couplings'])).toBeGreaterThan(0.1);
  });

  it("does not see the accelerometer's offset along gravity, which would identify the phone", () => {
    const means = [0, 1, 2].map((i) => axis(signal, i).reduce((sum, value) => sum + value) / SAMPLES);
    const offset = signal.map((value, at) => value + 0.01 * (means[Math.floor(at / SAMPLES)] ?? 0));
    expect(distance(signal, offset)).toBeLessThan(0.02);
  });

  it('tells which of two axes leads', () => {
    const circling = (turn) =>
      new Float32Array(3 * SAMPLES).map((_, at) => {
        const angle = (2 * Math.PI * 11 * at) / SAMPLES;
        return [Math.cos(angle), turn * Math.sin(angle), 9.81][Math.floor(at / SAMPLES)];
      });
    const outOfPhaseAtBin11 = (turn) => featuresOf(circling(turn), ['coherence'])[3 * 6 + 1];
    expect(outOfPhaseAtBin11(1)).toBeCloseTo(-1, 2);
    expect(outOfPhaseAtBin11(-1)).toBeCloseTo(1, 2);
  });
});
