import { SAMPLE_INTERVAL_MS, SAMPLES, type CaptureKind, type Readings } from './signal.js';

export function durationMs(kind: CaptureKind): number {
  return SAMPLES * SAMPLE_INTERVAL_MS[kind];
}

function isIncreasing(t: number[]): boolean {
  for (let i = 1; i < t.length; i++) if (t[i] <= t[i - 1]) return false;
  return true;
}

/** Readings with strictly increasing timestamps: sorted, and averaged where a timestamp repeats. */
export function inTimeOrder(readings: Readings): Readings {
  const { t, x, y, z } = readings;
  if (isIncreasing(t)) return readings;
  const ordered: Readings = { t: [], x: [], y: [], z: [] };
  let repeats = 0;
  for (const i of t.map((_, index) => index).sort((a, b) => t[a] - t[b])) {
    const last = ordered.t.length - 1;
    if (last >= 0 && t[i] === ordered.t[last]) {
      repeats++;
      ordered.x[last] += (x[i] - ordered.x[last]) / repeats;
      ordered.y[last] += (y[i] - ordered.y[last]) / repeats;
      ordered.z[last] += (z[i] - ordered.z[last]) / repeats;
    } else {
      repeats = 1;
      ordered.t.push(t[i]);
      ordered.x.push(x[i]);
      ordered.y.push(y[i]);
      ordered.z.push(z[i]);
    }
  }
  return ordered;
}
