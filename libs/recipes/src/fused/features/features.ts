import { SAMPLES, type Signal } from '#libs/signal';
import { channelsOf, dot, type Channels } from './channels.js';
import { coherences, orbit } from './coherence.js';
import { couplings } from './couplings.js';
import { rhythm, ringing, texture } from './dynamics.js';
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
  ringing: ({ device }, out) => device.forEach((channel) => ringing(channel, out)),
  rhythm: ({ body, magnitudes }, out) => [...body, ...magnitudes].forEach((channel) => rhythm(channel, out)),
  orbit: ({ bodyBands }, out) => bodyBands.forEach((band) => orbit(band, out)),
  bodyCoherence: ({ bodyBands }, out) => bodyBands.forEach((band) => coherences(band, out)),
  bodyCouplings: ({ body }, out) => couplings(body, out),
} satisfies Record<string, (analysis: Analysis, out: number[]) => void>;

export type FeatureGroup = keyof typeof GROUPS;
export const FEATURE_GROUPS = Object.keys(GROUPS) as FeatureGroup[];

export function featuresOf(signal: Signal, groups = FEATURE_GROUPS): Float32Array {
  const channels = channelsOf(signal);
  const axes = channels.device.length;
  const all = [...channels.device, ...channels.body, ...channels.magnitudes];
  const spectra = spectraOf(all);
  const [deviceBands, bodyBands] = [0, axes].map((first) => crossPowersOf(spectra.slice(first, first + axes)));
  const out: number[] = [];
  for (const group of groups) GROUPS[group]({ ...channels, all, spectra, deviceBands, bodyBands }, out);

  // The kernels take rows of a multiple of four values without copying them one by one.
  const features = new Float32Array(4 * Math.ceil(out.length / 4));
  for (let i = 0; i < out.length; i++) features[i] = Number.isFinite(out[i]) ? out[i] : 0;
  return features;
}
