import { describe, expect, it } from 'vitest';
import { toSignal } from './resample.js';
import { axis } from './signal.js';
import { inHand, motion, readings, ticks, turning, wave } from './testing/motions.js';

/** The largest error of one row, away from the ends. */
const errorOf = (signal, row, truth, step = 20) =>
  Math.max(...Array.from(axis(signal, row), (value, i) => Math.abs(value - truth(i * step))).slice(8, -8));
const alongX = (t, x) => toSignal(motion({ accelerometer: readings(t, (ms) => [x(ms), 6, 7]) }));

describe('toSignal', () => {
  it('leaves readings that are already on the grid as they are', () => {
    const { accelerometer, gyroscope } = motion();
    const rows = [accelerometer, gyroscope].flatMap(({ x, y, z }) => [...x, ...y, ...z]);
    expect(toSignal(motion())).toEqual(Float32Array.from(rows));
  });

  it('gives one signal for the three conventions', () => {
    const t = ticks(50);
    const apple = motion({
      convention: 'core-motion',
      accelerometer: readings(t, (ms) => inHand(ms).map((value) => value / -9.80665)),
    });
    const browser = motion({
      convention: 'w3c',
      gyroscope: readings(t, (ms) => turning(ms).map((value) => (value * 180) / Math.PI)),
    });
    for (const other of [apple, browser]) {
      expect([...toSignal(other)]).toEqual([...toSignal(motion())].map((value) => expect.closeTo(value, 5)));
    }
  });

  it.each([20, 25, 60, 100, 200, 500])('follows a 5 Hz wave sampled at %i Hz', (hertz) => {
    const truth = (ms) => wave(5, ms);
    expect(errorOf(alongX(ticks(hertz), truth), 0, truth)).toBeLessThan(0.03);
  });

  it.each([100, 200, 500])('does not fold a 42 Hz buzz at %i Hz down to 8 Hz', (hertz) => {
    const signal = alongX(ticks(hertz), (ms) => wave(42, ms));
    expect(errorOf(signal, 0, () => 0)).toBeLessThan(0.02);
  });

  it('sorts timestamps and averages repeated ones', () => {
    const { t, x, y, z } = motion().accelerometer;
    const twice = (values, by = 0) => [...values.map((v) => v + by).reverse(), ...values.map((v) => v - by)];
    const signal = toSignal(motion({ accelerometer: { t: twice(t), x: twice(x, 1), y: twice(y), z: twice(z) } }));
    expect(errorOf(signal, 0, (ms) => inHand(ms)[0])).toBeLessThan(1e-6);
  });

  it("puts a gyroscope with its own ticks on the accelerometer's grid", () => {
    const signal = toSignal(motion({ gyroscope: readings(ticks(33, 3000, 47), turning) }, ticks(50, 3000, 13)));
    expect(errorOf(signal, 3, (ms) => turning(ms + 13)[0])).toBeLessThan(0.01);
  });

  it('does not overshoot across a gap, or where two readings come almost at once', () => {
    const gappy = ticks(50).filter((ms) => ms < 1000 || ms > 1240);
    expect(
      Math.max(
        ...axis(
          alongX(gappy, (ms) => wave(7, ms)),
          0,
        ),
      ),
    ).toBeLessThan(1.05);
    const bursts = ticks(20).flatMap((ms) => [ms, ms + 0.1]);
    expect(
      Math.max(
        ...axis(
          alongX(bursts, (ms) => (ms % 1 === 0 ? 0 : 1)),
          0,
        ),
      ),
    ).toBeLessThan(1.5);
  });

  it('puts taps on a 100 Hz grid, with three axes when there is no gyroscope', () => {
    const signal = toSignal(motion({ kind: 'tap', gyroscope: undefined }, ticks(60, 1500)));
    expect(signal).toHaveLength(450);
    expect(errorOf(signal, 1, (ms) => inHand(ms)[1], 10)).toBeLessThan(0.01);
  });
});
