import { dotRows, fromRows, rowsOf, type Matrix } from '#libs/kernels';
import { SAMPLES } from '#libs/signal';

const BINS = SAMPLES / 2 + 1;
/** The share of the window, at each end, that fades. */
const TAPER = 0.15;

/** Overlapping triangles over the frequency bins, each summing to one. */
interface Band {
  first: number;
  weights: Float32Array;
}

function bands(centres: number[]): Band[] {
  return centres.map((centre, i) => {
    const [below, above] = [centres[i - 1] ?? -Infinity, centres[i + 1] ?? Infinity];
    const height = (bin: number): number => 1 - (bin - centre) / ((bin < centre ? below : above) - centre);
    const heights = Array.from({ length: BINS }, (_, bin) => (bin > 0 ? Math.max(0, height(bin)) : 0));
    const total = heights.reduce((sum, value) => sum + value);
    const weights = Float32Array.from(heights.filter(Boolean), (value) => value / total);
    return { first: heights.findIndex(Boolean), weights };
  });
}

const POWER_BANDS = bands([1, 2, 3, 4, 5, 6, 7.5, 9, 11, 13.5, 16.5, 20, 25, 31, 38, 47, 58, 72]);
const CROSS_POWER_BANDS = bands([1, 3, 6, 11, 20, 36, 64]);

let fourier: Matrix | undefined;

/** At 150 samples, one SIMD product for all channels is quicker than an FFT for each. */
function taperedFourierBasis(): Matrix {
  const taper = (t: number): number => {
    const fromEdge = Math.min(t + 1, SAMPLES - t) / (SAMPLES + 1);
    return Math.sin((Math.PI / 2) * Math.min(1, fromEdge / TAPER)) ** 2;
  };
  const waves = (wave: (angle: number) => number): number[][] =>
    Array.from({ length: BINS }, (_, bin) =>
      Array.from({ length: SAMPLES }, (_, t) => taper(t) * wave((-2 * Math.PI * bin * t) / SAMPLES)),
    );
  return fromRows([...waves(Math.cos), ...waves(Math.sin)]);
}

/** The real parts of all bins, then the imaginary parts. */
export type Spectrum = Float32Array;

export function spectraOf(channels: Float32Array[]): Spectrum[] {
  return rowsOf(dotRows(fromRows(channels), (fourier ??= taperedFourierBasis())));
}

function inPhase(a: Spectrum, b: Spectrum, { first, weights }: Band): number {
  let sum = 0;
  for (let i = 0, k = first; i < weights.length; i++, k++)
    sum += weights[i] * (a[k] * b[k] + a[BINS + k] * b[BINS + k]);
  return sum;
}

function outOfPhase(a: Spectrum, b: Spectrum, { first, weights }: Band): number {
  let sum = 0;
  for (let i = 0, k = first; i < weights.length; i++, k++)
    sum += weights[i] * (a[BINS + k] * b[k] - a[k] * b[BINS + k]);
  return sum;
}

/** The fourth root keeps strong bands from drowning weak ones. */
export function bandPowers(spectrum: Spectrum, variance: number, out: number[]): void {
  for (const band of POWER_BANDS) out.push(Math.sqrt(Math.sqrt(inPhase(spectrum, spectrum, band) / variance)));
}

/** The complex cross-power of channels i and j in one band is `real[i][j]` and `imaginary[i][j]`. */
export interface CrossPowers {
  real: number[][];
  imaginary: number[][];
}

export function crossPowersOf(spectra: Spectrum[]): CrossPowers[] {
  return CROSS_POWER_BANDS.map((band) => {
    const [real, imaginary] = [spectra.map((): number[] => []), spectra.map((): number[] => [])];
    spectra.forEach((spectrum, i) => {
      for (let j = 0; j < i; j++) {
        real[i][j] = real[j][i] = inPhase(spectrum, spectra[j], band);
        imaginary[i][j] = outOfPhase(spectrum, spectra[j], band);
        imaginary[j][i] = -imaginary[i][j];
      }
      real[i][i] = inPhase(spectrum, spectrum, band) + 1e-9;
      imaginary[i][i] = 0;
    });
    return { real, imaginary };
  });
}
