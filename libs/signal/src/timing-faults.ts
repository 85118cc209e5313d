import type { Fault, MotionFault } from './fault.js';
import type { CaptureKind } from './signal.js';
import { durationMs } from './timeline.js';

/** Per sensor and capture: the longest capture at 1,000 Hz. */
export const MAX_READINGS = 4000;

const MIN_RATE_HZ = 15;
const MAX_GAP_MS = 350;
const MAX_SHORTFALL_MS = 250;
const MAX_EXCESS_MS = 1000;

const OTHER_TIME_UNITS = { seconds: 1e3, microseconds: 1e-3, nanoseconds: 1e-6 };

/** `t` is strictly increasing. A second sensor may start late and end early, so its span is judged by `overlapFault`. */
export function timingFault(sensor: string, t: number[], kind: CaptureKind): Fault | undefined {
  const fault = (code: MotionFault, message: string): Fault => ({ field: `${sensor}.t`, code, message });
  const duration = durationMs(kind);
  const span = t.length > 1 ? t[t.length - 1] - t[0] : 0;
  const shortest = duration - (sensor === 'accelerometer' ? MAX_SHORTFALL_MS : 2 * MAX_GAP_MS);
  const fits = (ms: number): boolean => ms >= shortest && ms <= duration + MAX_EXCESS_MS;

  if (!fits(span)) {
    const unit = Object.entries(OTHER_TIME_UNITS).find(([, ms]) => fits(span * ms));
    if (unit) return fault('wrong-time-unit', `The timestamps look like ${unit[0]}. Send milliseconds.`);
    const found = `The readings span ${Math.round(span)} ms, and a capture of kind "${kind}" lasts ${duration} ms.`;
    return span < shortest
      ? fault('too-short', `${found} Record for the whole of it.`)
      : fault('too-long', `${found} Cut a longer recording into captures.`);
  }

  const rate = (1000 * (t.length - 1)) / span;
  if (rate < MIN_RATE_HZ) {
    return fault('too-sparse', `The readings come at ${rate.toFixed(1)} Hz. Sample at 20 Hz or more.`);
  }
  for (let i = 1; i < t.length; i++) {
    const gap = t[i] - t[i - 1];
    if (gap <= MAX_GAP_MS) continue;
    const found = `The readings have a gap of ${Math.round(gap)} ms, and the limit is ${MAX_GAP_MS} ms.`;
    return fault('too-sparse', `${found} Drop a capture during which the sensor paused.`);
  }
  return undefined;
}

/** Whether a second sensor covers the stretch of time that the accelerometer gives to the capture. */
export function overlapFault(sensor: string, t: number[], clock: number[], kind: CaptureKind): Fault | undefined {
  const end = Math.min(clock[clock.length - 1], clock[0] + durationMs(kind));
  const uncovered = Math.max(t[0] - clock[0], end - t[t.length - 1]);
  if (uncovered <= MAX_GAP_MS) return undefined;
  return {
    field: `${sensor}.t`,
    code: 'sensors-apart',
    message:
      `These readings are ${Math.round(uncovered)} ms out of step with the accelerometer's. ` +
      'Record the sensors together, and count their timestamps from the same start.',
  };
}
