import type { Random } from '#libs/learning';
import { axesOf, axis, SAMPLES, type Signal } from './signal.js';

/** The five augmentations of Benegui and Ionescu. */
export type Augmentation =
  | { method: 'noise'; deviation: number }
  | { method: 'temporal-scaling'; factor: number }
  | { method: 'intensity-scaling'; factor: number }
  | { method: 'left-to-right-warp' }
  | { method: 'right-to-left-warp' };

const LAST = SAMPLES - 1;

/** A new signal that has been through each augmentation in turn. */
export function augment(signal: Signal, augmentations: readonly Augmentation[], random: Random): Signal {
  return augmentations.reduce((current, augmentation) => apply(current, augmentation, random), signal);
}

function apply(signal: Signal, augmentation: Augmentation, random: Random): Signal {
  switch (augmentation.method) {
    case 'noise':
      return signal.map((value) => value + augmentation.deviation * random.normal());
    case 'intensity-scaling':
      return signal.map((value) => value * augmentation.factor);
    case 'temporal-scaling':
      return retime(signal, (t) => LAST / 2 + (t - LAST / 2) / augmentation.factor);
    case 'left-to-right-warp':
    case 'right-to-left-warp': {
      const [quarter, half, threeQuarters] = [1, 2, 3].map((part) => Math.floor((part * SAMPLES) / 4));
      const early = quarter + random.below(half - quarter + 1);
      const late = half + random.below(threeQuarters - half + 1);
      const [from, to] = augmentation.method === 'left-to-right-warp' ? [early, late] : [late, early];
      return retime(signal, (t) => (t <= to ? (t * from) / to : LAST - ((LAST - t) * (LAST - from)) / (LAST - to)));
    }
  }
}

/** Reads every axis at the time that `source` gives, by linear interpolation; zero outside the signal. */
function retime(signal: Signal, source: (t: number) => number): Signal {
  const result = new Float32Array(signal.length);
  for (let index = 0; index < axesOf(signal); index++) {
    const [values, retimed] = [axis(signal, index), axis(result, index)];
    for (let t = 0; t < SAMPLES; t++) {
      const at = source(t);
      if (at < 0 || at > LAST) continue;
      const before = Math.min(Math.floor(at), LAST - 1);
      retimed[t] = values[before] + (at - before) * (values[before + 1] - values[before]);
    }
  }
  return result;
}
