import { decimate } from './decimate.js';
import { axis, SAMPLE_INTERVAL_MS, SAMPLES, type Motion, type Signal } from './signal.js';
import { interpolate } from './spline.js';
import { inTimeOrder } from './timeline.js';
import { toAndroidUnits } from './units.js';

/** A sensor that is only this much faster than the grid has nothing worth filtering out. */
const RATE_TOLERANCE = 0.1;
const MAX_DECIMATION = 32;

function resample(t: number[], values: number[], start: number, step: number, out: Float32Array): void {
  const readingsPerStep = (step * (t.length - 1)) / (t[t.length - 1] - t[0]);
  const factor = Math.min(Math.ceil(readingsPerStep - RATE_TOLERANCE), MAX_DECIMATION);
  if (factor > 1) {
    const fineStep = step / factor;
    decimate(factor, out, (fine, lead) => interpolate(t, values, start - lead * fineStep, fineStep, fine));
  } else {
    interpolate(t, values, start, step, out);
  }
}

/** Puts a motion without faults on its kind's grid, which starts at the accelerometer's first reading. */
export function toSignal(motion: Motion): Signal {
  const { accelerometer, gyroscope } = toAndroidUnits({ ...motion, gravity: undefined });
  const sensors = (gyroscope ? [accelerometer, gyroscope] : [accelerometer]).map(inTimeOrder);
  const signal = new Float32Array(3 * sensors.length * SAMPLES);
  const start = sensors[0].t[0];
  sensors.forEach(({ t, x, y, z }, sensor) => {
    [x, y, z].forEach((values, i) => {
      resample(t, values, start, SAMPLE_INTERVAL_MS[motion.kind], axis(signal, 3 * sensor + i));
    });
  });
  return signal;
}
