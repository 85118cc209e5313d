import type { CleanCapture, RawCapture } from '#libs/contracts';
import { scorerFor } from '#libs/recipes';
import { toSignal, whyUnusable, type Motion, type Readings } from '#libs/signal';

function expand({ t, x, y, z }: RawCapture['sensors']['accelerometer']): Readings {
  return { t: Array.from(t), x: Array.from(x), y: Array.from(y), z: Array.from(z) };
}

/** Resamples a capture and prepares it for its tenant's recipe, or says why it is of no use. */
export function clean({ kind, convention, recipe, sensors }: RawCapture): CleanCapture['content'] {
  const motion: Motion = {
    kind,
    convention,
    accelerometer: expand(sensors.accelerometer),
    gyroscope: sensors.gyroscope && expand(sensors.gyroscope),
    gravity: sensors.gravity && expand(sensors.gravity),
  };
  const signal = toSignal(motion);
  const discardedAs = whyUnusable(motion, signal);
  if (discardedAs) return { discardedAs };
  const scorer = scorerFor(recipe);
  const values = scorer.prepare(signal, kind);
  const finite = signal.every(Number.isFinite) && values.every(Number.isFinite);
  return finite ? { signal, prepared: { version: scorer.version, values } } : { discardedAs: 'broken' };
}
