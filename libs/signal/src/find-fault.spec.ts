import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { findFault } from './find-fault.js';
import { toSignal } from './resample.js';
import { inHand, motion, readings, ticks, turning, wave } from './testing/motions.js';
import { durationMs } from './timeline.js';
import { scaleReadings } from './units.js';

const { accelerometer, gyroscope } = motion();
const accelerating = (at) => motion({ accelerometer: readings(ticks(50), at) });
const scaled = (factor) => motion({ accelerometer: scaleReadings(accelerometer, factor) });
const timed = (unit) => motion({ accelerometer: { ...accelerometer, t: accelerometer.t.map((ms) => ms * unit) } });

describe('findFault', () => {
  it('passes what phones send, and all of it resamples to plausible numbers', () => {
    const phone = fc.record({
      kind: fc.constantFrom('open', 'tap'),
      hertz: fc.integer({ min: 20, max: 500 }),
      short: fc.integer({ min: 0, max: 100 }),
      gapAt: fc.integer({ min: 100, max: 1000 }),
      gap: fc.integer({ min: 0, max: 250 }),
      jitter: fc.integer({ min: 0, max: 10 }),
      offset: fc.integer({ min: 0, max: 50 }),
    });
    const property = fc.property(phone, ({ kind, hertz, short, gapAt, gap, jitter, offset }) => {
      const t = ticks(hertz, durationMs(kind) - short)
        .filter((ms) => ms <= gapAt || ms >= gapAt + gap)
        .map((ms, i) => Math.round(ms + jitter * Math.sin(i * i)));
      const late = t.map((ms) => ms + offset);
      const capture = motion({ kind, gyroscope: readings(late, turning) }, t);
      expect(findFault(capture)).toBeUndefined();
      expect(toSignal(capture).every((value) => Math.abs(value) < 8)).toBe(true);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it('passes jogging, and a phone that is turned over', () => {
    expect(findFault(accelerating((ms) => [20 * wave(3, ms), 9.8 + 32 * wave(2.7, ms), 0]))).toBeUndefined();
    expect(findFault(accelerating((ms) => [0, 1, ms < 1500 ? 9.8 : -9.8]))).toBeUndefined();
  });

  it.each([
    [
      'unequal-lengths',
      'gyroscope.y',
      /149 values for 150/,
      motion({ gyroscope: { ...gyroscope, y: gyroscope.y.slice(1) } }),
    ],
    ['too-short', 'accelerometer.t', /span 0 ms/, motion({}, [])],
    ['too-short', 'accelerometer.t', /span 1480 ms/, motion({}, ticks(50, 1500))],
    ['too-long', 'accelerometer.t', /"tap" lasts 1500/, motion({ kind: 'tap' })],
    ['too-long', 'accelerometer.t', /6000 readings/, motion({}, ticks(2000))],
    ['too-sparse', 'accelerometer.t', /10.0 Hz/, motion({}, ticks(10))],
    [
      'too-sparse',
      'accelerometer.t',
      /gap of 500/,
      motion(
        {},
        ticks(50).filter((ms) => ms <= 500 || ms >= 1000),
      ),
    ],
    ['wrong-time-unit', 'accelerometer.t', /like seconds/, timed(1e-3)],
    ['wrong-time-unit', 'accelerometer.t', /nanoseconds/, timed(1e6)],
    ['sensors-apart', 'gyroscope.t', /5000 ms/, motion({ gyroscope: readings(ticks(50, 3000, 5000), turning) })],
    ['wrong-units', 'accelerometer', /Use "core-motion"/, scaled(-1 / 9.81)],
    ['wrong-units', 'accelerometer', /Use "android"/, motion({ convention: 'core-motion' })],
    ['wrong-units', 'gyroscope', /Use "w3c"/, motion({ gyroscope: scaleReadings(gyroscope, 57.3) })],
    ['wrong-units', 'gravity', /like g/, motion({ gravity: readings(ticks(50), () => [0, 0.6, 0.8]) })],
    ['no-gravity', 'accelerometer', /including gravity/, accelerating((ms) => [wave(2, ms), wave(0.4, ms), 0])],
    ['no-gravity', 'accelerometer', /including gravity/, accelerating((ms) => [0, 16 * wave(2.7, ms), 0])],
    ['implausible-values', 'accelerometer', /beyond/, scaled(1000)],
    ['implausible-values', 'accelerometer', /beyond/, accelerating((ms) => (ms === 100 ? [1e308, 0, 0] : inHand(ms)))],
    ['implausible-values', 'gyroscope', /beyond/, motion({ gyroscope: scaleReadings(gyroscope, 1e5) })],
  ])('names %s in %s: %s', (code, field, message, capture) => {
    expect(findFault(capture)).toEqual({ code, field, message: expect.stringMatching(message) });
  });

  it('lets nothing through that would resample to a non-finite number', () => {
    const anyNumber = fc.double({ noNaN: true, noDefaultInfinity: true });
    const edit = fc.tuple(
      fc.constantFrom('accelerometer', 'gyroscope'),
      fc.constantFrom('t', 'x'),
      fc.nat(149),
      anyNumber,
    );
    const property = fc.property(fc.array(edit, { maxLength: 4 }), (edits) => {
      const capture = structuredClone(motion());
      for (const [sensor, series, i, value] of edits) capture[sensor][series][i] = value;
      return findFault(capture) !== undefined || toSignal(capture).every(Number.isFinite);
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});
