import { SAMPLES, type Signal } from '#libs/signal';
import { channelsOf, dot } from './channels.js';
import { rhythm, texture } from './dynamics.js';
import { bandPowers, coherences, spectraOf } from './spectra.js';

function standardised(channel: Float32Array, out: number[]): Float32Array {
  const deviation = Math.sqrt(dot(channel, channel) / SAMPLES) + 1e-4;
  out.push(Math.log(deviation));
  const result = new Float32Array(SAMPLES);
  for (let t = 0; t < SAMPLES; t++) result[t] = channel[t] / deviation;
  return result;
}

export function featuresOf(signal: Signal): Float32Array {
  const { up, device, body, magnitudes } = channelsOf(signal);
  const out = [...up];
  const channels = [...device, ...body, ...magnitudes].map((channel) => standardised(channel, out));
  const spectra = spectraOf(channels);
  for (const spectrum of spectra) bandPowers(spectrum, out);
  coherences(spectra.slice(0, device.length), out);
  for (const channel of device) texture(channel, out);
  for (const channel of channels.slice(device.length)) rhythm(channel, out);
  return Float32Array.from(out, (value) => (Number.isFinite(value) ? value : 0));
}
