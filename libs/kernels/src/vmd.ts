import { kernels, Workspace } from './runtime.js';

export interface ModeSettings {
  count: number;
  /** The weight of a mode's bandwidth against the fit: higher makes narrower modes. */
  alpha: number;
  /** The iteration ends when one sweep's squared changes add up to less. */
  tolerance: number;
  maxSweeps: number;
}

export interface ModeSpectra {
  /** One spectrum after the other, in the order of their starting frequencies. */
  spectra: Float32Array;
  centreFrequencies: number[];
}

/**
 * Splits a real spectrum into narrow modes, starting from centres spread evenly from 0 to the Nyquist frequency.
 * `frequencies` gives each bin's, in cycles per sample. The bins may come in any order, and number a multiple of 4.
 */
export function splitSpectrum(spectrum: Float32Array, frequencies: Float32Array, settings: ModeSettings): ModeSpectra {
  const { count, alpha, tolerance, maxSweeps } = settings;
  const bins = spectrum.length;
  if (bins % 4 !== 0) throw new RangeError(`A spectrum needs a multiple of 4 bins, not ${bins}`);
  const workspace = new Workspace();
  const [residual, scaled, modes, centres] = [bins, bins, count * bins, count].map((length) => workspace.f32(length));
  const scale = Math.sqrt(alpha);
  residual.set(spectrum);
  modes.fill(0);
  for (let j = 0; j < bins; j++) scaled[j] = scale * frequencies[j];
  for (let k = 0; k < count; k++) centres[k] = (scale * k) / (2 * count);

  const addresses = [residual.byteOffset, scaled.byteOffset, modes.byteOffset, centres.byteOffset] as const;
  kernels().sweepModes(...addresses, count, bins, tolerance, maxSweeps);
  return { spectra: modes.slice(), centreFrequencies: [...centres].map((centre) => centre / scale) };
}
