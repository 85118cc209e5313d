import type { ModelBundle } from '#libs/contracts';
import { findFault, SAMPLE_INTERVAL_MS, SAMPLES, type Motion } from '#libs/signal';
import { advise } from './advise.js';

const ROUNDS = 5;

/** Scores a made-up capture. A first score compiles the kernels, and an app seldom asks for a second. */
export function warmUp(bundle: ModelBundle): void {
  const t = Array.from({ length: SAMPLES }, (_, i) => i * SAMPLE_INTERVAL_MS[bundle.kind]);
  const wave = (level: number): number[] => t.map((time) => level + Math.sin(time));
  const motion: Motion = {
    kind: bundle.kind,
    convention: 'android',
    accelerometer: { t, x: wave(0), y: wave(7), z: wave(7) },
    gyroscope: { t, x: wave(0), y: wave(0), z: wave(0) },
  };
  for (let round = 0; round < ROUNDS; round++) if (!findFault(motion)) advise(bundle, [motion], 'balanced');
}
