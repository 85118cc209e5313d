/** Daubechies' wavelet with four vanishing moments (db4). */
const LOW_PASS = [
  0.2303778133088965, 0.7148465705529157, 0.6308807679298589, -0.027983769416859854, -0.18703481171909309,
  0.030841381835560764, 0.0328830116668852, -0.010597401785069032,
];
const HIGH_PASS = LOW_PASS.toReversed().map((tap, k) => (k % 2 === 0 ? tap : -tap));
/** The first coefficient reads this many values before the signal's start. */
const LEAD = LOW_PASS.length - 2;

/**
 * Wavelet packet decomposition, the method that Zhu et al. compare with VMD: 2^`levels` bands of equal width, from the
 * lowest frequency up. Each is as long as the values, and together they add up to them.
 */
export function waveletPackets(values: Float32Array, levels: number): Float32Array[] {
  if (levels === 0) return [values];
  const [low, high] = [LOW_PASS, HIGH_PASS].map((taps) =>
    waveletPackets(analyse(values, taps), levels - 1).map((band) => synthesise(band, taps, values.length)),
  );
  // Halving the rate of the upper half mirrors its spectrum.
  return [...low, ...high.reverse()];
}

/** Filters and keeps every second value, with the ends mirrored. */
function analyse(values: Float32Array, taps: number[]): Float32Array {
  const { length } = values;
  const mirrored = (t: number): number => values[t < 0 ? -t - 1 : Math.min(t, 2 * length - 1 - t)];
  return Float32Array.from({ length: (length + taps.length - 1) >> 1 }, (_, i) =>
    taps.reduce((sum, tap, k) => sum + tap * mirrored(2 * i + k - LEAD), 0),
  );
}

function synthesise(coefficients: Float32Array, taps: number[], length: number): Float32Array {
  const values = new Float32Array(2 * coefficients.length + taps.length);
  coefficients.forEach((coefficient, i) => taps.forEach((tap, k) => (values[2 * i + k] += coefficient * tap)));
  return values.subarray(LEAD, LEAD + length);
}
