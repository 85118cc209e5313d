import { SAMPLES, type Signal } from '#libs/signal';
import { channelsOf, dot, type Channels } from './channels.js';
import { coherences, orbit } from './coherence.js';
import { couplings } from './couplings.js';
import { rhythm, texture } from './dynamics.js';
import { bandPowers, crossPowersOf, spectraOf, type CrossPowers, type Spectrum } from './spectra.js';

interface Analysis extends Channels {
  /** The device's channels, then the body's, then the magnitudes. */
  all: Float32Array[];
  spectra: Spectrum[];
  deviceBands: CrossPowers[];
  bodyBands: CrossPowers[];
}

const GROUPS = {
  grip: ({ up }, out) => void out.push(...up),
  spectrum: ({ all, spectra }, out) =>
    all.forEach((channel, i) => {
      const variance = dot(channel, channel) / SAMPLES + 1e-8;
      out.push(Math.log(variance));
      bandPowers(spectra[i], variance, out);
    }),
  coherence: ({ deviceBands }, out) => deviceBands.forEach((band) => coherences(band, out)),
  couplings: ({ device }, out) => couplings(device, out),
  texture: ({ device }, out) => device.forEach((channel) => texture(channel, out)),
  rhythm: ({ body, magnitudes }, out) => [...body, ...magnitudes].forEach((channel) => rhythm(channel, out)),
  orbit: ({ bodyBands }, out) => bodyBands.forEach((band) => orbit(band, out)),
  bodyCouplings: ({ body }, out) => couplings(body, out),
} satisfies Record<string, (analysis: Analysis, out: number[]) => void>;

export type FeatureGroup = keyof typeof GROUPS;
export const FEATURE_GROUPS = Object.keys(GROUPS) as FeatureGroup[];

export function featuresOf(signal: Signal, groups = FEATURE_GROUPS): number[] {
  const channels = channelsOf(signal);
  const axes = channels.device.length;
  const all = [...channels.device, ...channels.body, ...channels.magnitudes];
  const spectra = spectraOf(all);
  const [deviceBands, bodyBands] = [0, axes].map((first) => crossPowersOf(spectra.slice(first, first + axes)));
  const analysis = { ...channels, all, spectra, deviceBands, bodyBands };
  const out: number[] = [];
  for (const group of groups) GROUPS[group](analysis, out);
  return out;
}

/** Pads to a multiple of sixteen, which the kernels take without copying row by row. What overflowed becomes zero. */
export function packed(features: ArrayLike<number>): Float32Array {
  const vector = new Float32Array(16 * Math.ceil(features.length / 16));
  for (let i = 0; i < features.length; i++) vector[i] = Number.isFinite(features[i]) ? features[i] : 0;
  return vector;
}
