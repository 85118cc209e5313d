import { dotLags } from '#libs/kernels';
import { SAMPLES } from '#libs/signal';

const LAGS = [1, 2, 3, 4, 6, 8, 10, 13, 16, 19, 22, 25, 28, 31, 34, 38, 42, 46, 50, 54, 58, 62, 66, 70];
const SCALES = [1, 2, 4, 8, 16];

/** Autocorrelation, out to the length of a stride. */
export function rhythm(channel: Float32Array, out: number[]): void {
  const products = dotLags(channel, LAGS[LAGS.length - 1] + 1);
  const variance = products[0] / SAMPLES + 1e-8;
  for (const lag of LAGS) out.push(products[lag] / (SAMPLES - lag) / variance);
}

const runningSum = new Float64Array(SAMPLES + 1);
const changes = new Float64Array(SAMPLES);

/** The size, lopsidedness and spikiness of the first `count` changes. */
function describeChanges(count: number, out: number[]): void {
  let size = 0;
  let power = 0;
  let signedPower = 0;
  for (let t = 0; t < count; t++) {
    const magnitude = Math.abs(changes[t]);
    size += magnitude;
    power += magnitude * magnitude;
    signedPower += magnitude * changes[t];
  }
  const rms = Math.sqrt(power / count) + 1e-5;
  out.push(Math.log(size / count + 1e-5), signedPower / count / (rms * rms), Math.log(size / count / rms + 1e-3));
}

/** What a spectrum cannot see: whether slopes and bends are sudden or smooth, and steeper one way, at five scales. */
export function texture(channel: Float32Array, out: number[]): void {
  for (let t = 0; t < SAMPLES; t++) runningSum[t + 1] = runningSum[t] + channel[t];
  for (const scale of SCALES) {
    const slopes = SAMPLES + 1 - 2 * scale;
    for (let t = 0; t < slopes; t++) {
      changes[t] = (runningSum[t + 2 * scale] - 2 * runningSum[t + scale] + runningSum[t]) / scale;
    }
    describeChanges(slopes, out);
    for (let t = 0; t < slopes - scale; t++) changes[t] = changes[t + scale] - changes[t];
    describeChanges(slopes - scale, out);
  }
}
