/** An interval this many times the usual one is a gap, where a cubic would overshoot. */
const GAP_RATIO = 2.5;

/**
 * On even ticks these are the slopes of the natural cubic spline. On uneven ticks the spline's own equations divide by
 * each interval, and ring wildly where a phone delivers two readings almost at once; centred differences do not.
 */
function slopesOf(t: number[], values: number[]): number[] {
  const last = t.length - 1;
  const slopes = new Array<number>(t.length);
  const upper = new Array<number>(t.length);
  const usual = (t[last] - t[0]) / last;
  const secant = (from: number, to: number): number =>
    (values[to] - values[from]) / Math.max(t[to] - t[from], usual / 2);

  upper[0] = 0.5;
  slopes[0] = 1.5 * secant(0, 1);
  for (let i = 1; i < last; i++) {
    upper[i] = 1 / (4 - upper[i - 1]);
    slopes[i] = (6 * secant(i - 1, i + 1) - slopes[i - 1]) * upper[i];
  }
  slopes[last] = (3 * secant(last - 1, last) - slopes[last - 1]) / (2 - upper[last - 1]);
  for (let i = last - 1; i >= 0; i--) slopes[i] -= upper[i] * slopes[i + 1];
  return slopes;
}

/**
 * Fills `out` with the curve through the readings at `start`, `start + step` and so on. `t` is strictly increasing.
 * Gaps are bridged by a straight line, and the first and last values hold beyond the ends.
 */
export function interpolate(t: number[], values: number[], start: number, step: number, out: Float32Array): void {
  const last = t.length - 1;
  const gap = (GAP_RATIO * (t[last] - t[0])) / last;
  const slopes = slopesOf(t, values);
  for (let k = 0, i = 0; k < out.length; k++) {
    const at = start + k * step;
    if (at <= t[0] || at >= t[last]) {
      out[k] = values[at <= t[0] ? 0 : last];
      continue;
    }
    while (t[i + 1] <= at) i++;
    const width = t[i + 1] - t[i];
    const rise = values[i + 1] - values[i];
    const u = (at - t[i]) / width;
    const bend = width > gap ? 0 : (1 - u) * (slopes[i] * width - rise) - u * (slopes[i + 1] * width - rise);
    out[k] = values[i] + u * (rise + (1 - u) * bend);
  }
}
