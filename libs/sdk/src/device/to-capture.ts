import type { Capture } from '#libs/contracts';
import { durationMs, findFault, toSignal, whyUnusable } from '#libs/signal';
import type { CaptureKind, Convention, Readings } from '#libs/signal';
import { CaptureError } from './capture-error.js';
import type { Reading } from './platform.js';

/** Finer than any phone's sensor, and half the bytes of a full double. */
const round = (value: number): number => Math.round(value * 1e5) / 1e5;

function seriesOf(readings: Reading[], sensor: Reading['sensor'], start: number): Readings {
  const own = readings.filter((reading) => reading.sensor === sensor && reading.t >= start);
  return {
    t: own.map(({ t }) => Math.round((t - start) * 10) / 10),
    x: own.map(({ x }) => round(x)),
    y: own.map(({ y }) => round(y)),
    z: own.map(({ z }) => round(z)),
  };
}

/** Makes a capture of the readings from `start` on, unless the server would refuse or discard it. */
export function toCapture(
  readings: Reading[],
  { kind, convention, start }: { kind: CaptureKind; convention: Convention; start: number },
): Capture | CaptureError {
  const gyroscope = seriesOf(readings, 'gyroscope', start);
  const capture: Capture = {
    // Unique within one phone is enough, and React Native has no crypto.randomUUID.
    id: `${Date.now().toString(36)}-${Math.random().toString(36).slice(2)}`,
    capturedAt: new Date(Date.now() - durationMs(kind)).toISOString(),
    kind,
    convention,
    accelerometer: seriesOf(readings, 'accelerometer', start),
    ...(gyroscope.t.length > 0 && { gyroscope }),
  };
  const fault = findFault(capture);
  if (fault) return new CaptureError('faulty', `${fault.field}: ${fault.message}`);
  const unusable = whyUnusable(capture, toSignal(capture));
  return unusable ? new CaptureError(unusable) : capture;
}
