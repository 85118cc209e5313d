/** The filter's reach to each side, in output samples. */
const LOBES = 6;

const filters = new Map<number, Float64Array>();

const sinc = (x: number): number => (x === 0 ? 1 : Math.sin(Math.PI * x) / (Math.PI * x));

/** A Lanczos-windowed low-pass at the output's Nyquist frequency, with unit gain at 0 Hz. */
function lowPass(factor: number): Float64Array {
  let taps = filters.get(factor);
  if (!taps) {
    const shape = Float64Array.from({ length: 2 * LOBES * factor + 1 }, (_, i) => {
      const offset = i / factor - LOBES;
      return sinc(offset) * sinc(offset / LOBES);
    });
    const gain = shape.reduce((sum, tap) => sum + tap);
    taps = shape.map((tap) => tap / gain);
    filters.set(factor, taps);
  }
  return taps;
}

/** Fills `out` with one sample in `factor` of what `draw` writes, after removing what would alias. */
export function decimate(factor: number, out: Float32Array, draw: (fine: Float32Array, lead: number) => void): void {
  const taps = lowPass(factor);
  const fine = new Float32Array((out.length - 1) * factor + taps.length);
  draw(fine, LOBES * factor);
  for (let k = 0; k < out.length; k++) {
    let sum = 0;
    for (let j = 0, from = k * factor; j < taps.length; j++) sum += taps[j] * fine[from + j];
    out[k] = sum;
  }
}
