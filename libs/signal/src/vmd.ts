import { dotRows, fromRows, type Matrix, rowOf, rowsOf, splitSpectrum, transposed, zeros } from '#libs/kernels';
import { SAMPLES } from './signal.js';

export interface Mode {
  /** In cycles per sample, from 0 to 0.5. */
  centreFrequency: number;
  values: Float32Array;
}

/** K, as Zhu et al. chose it. */
export const VMD_MODES = 6;

/** α is Zhu's; the stopping rule is that of vmdpy at its usual tolerance. */
const SETTINGS = { alpha: 2500, tolerance: 1e-7, maxSweeps: 499 };

/** The kernels take four values at a time. */
const BINS = 4 * Math.ceil(SAMPLES / 4);

let basis: { forward: Matrix; inverse: Matrix; frequencies: Float32Array } | undefined;

/** The orthonormal cosine transform (DCT-II). */
function cosineBasis(): NonNullable<typeof basis> {
  const frequencies = Float32Array.from({ length: BINS }, (_, j) => j / (2 * SAMPLES));
  const forward = zeros(BINS, BINS);
  for (let j = 0; j < SAMPLES; j++) {
    const scale = Math.sqrt((j === 0 ? 1 : 2) / SAMPLES);
    for (let t = 0; t < SAMPLES; t++) {
      forward.data[j * BINS + t] = scale * Math.cos((Math.PI * j * (t + 0.5)) / SAMPLES);
    }
  }
  return { forward, inverse: transposed(forward), frequencies };
}

/**
 * Variational mode decomposition (Dragomiretskiy and Zosso) of axes of `SAMPLES` values: for each axis, `count` narrow
 * modes from the lowest frequency up. The method mirrors a signal's ends, which makes its spectrum a real cosine
 * transform, so there are no complex numbers. Axes are independent, but cheaper together than one by one.
 */
export function vmd(axes: readonly Float32Array[], count = VMD_MODES): Mode[][] {
  const misfit = axes.find(({ length }) => length !== SAMPLES);
  if (misfit) throw new RangeError(`VMD takes axes of ${SAMPLES} values, not ${misfit.length}`);
  const { forward, inverse, frequencies } = (basis ??= cosineBasis());

  const spectra = zeros(axes.length * count, BINS);
  const centres = rowsOf(dotRows(fromRows(axes, BINS), forward)).map((spectrum, i) => {
    const split = splitSpectrum(spectrum, frequencies, { count, ...SETTINGS });
    spectra.data.set(split.spectra, i * count * BINS);
    return split.centreFrequencies;
  });

  const modes = dotRows(spectra, inverse);
  return centres.map((ofAxis, i) =>
    ofAxis
      .map((centreFrequency, k) => ({ centreFrequency, values: rowOf(modes, i * count + k).subarray(0, SAMPLES) }))
      .sort((a, b) => a.centreFrequency - b.centreFrequency),
  );
}
