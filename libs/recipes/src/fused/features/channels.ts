import { mean } from '#libs/learning';
import { axesOf, axis, SAMPLES, type Signal } from '#libs/signal';

type Vector = [number, number, number];

/** One capture seen three ways. Every channel has its mean removed. */
export interface Channels {
  /** The direction of gravity on the phone's axes. Its size is left out: that tells sensors apart, not people. */
  up: Vector;
  /** The phone's own axes. */
  device: Float32Array[];
  /** Up, along the main horizontal movement, and across it: the same however the phone is turned. */
  body: Float32Array[];
  /** For each sensor, the length of its vector and of that vector's horizontal part. */
  magnitudes: Float32Array[];
}

export function dot(a: Float32Array, b: Float32Array, lag = 0): number {
  let sum = 0;
  for (let t = lag; t < a.length; t++) sum += a[t] * b[t - lag];
  return sum;
}

function centred(values: Float32Array): Float32Array {
  const level = mean(values);
  const result = new Float32Array(SAMPLES);
  for (let t = 0; t < SAMPLES; t++) result[t] = values[t] - level;
  return result;
}

function unit([x, y, z]: number[]): Vector {
  const length = Math.hypot(x, y, z);
  return length > 0 ? [x / length, y / length, z / length] : [0, 0, 1];
}

function cross(a: Vector, b: Vector): Vector {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

function along([x, y, z]: Float32Array[], direction: Vector): Float32Array {
  const result = new Float32Array(SAMPLES);
  for (let t = 0; t < SAMPLES; t++) result[t] = x[t] * direction[0] + y[t] * direction[1] + z[t] * direction[2];
  return result;
}

/** The horizontal direction of most movement, pointing the way that the phone accelerates as its lift grows. */
function forwardOf(acceleration: Float32Array[], up: Vector): Vector {
  const east = unit(cross(up, Math.abs(up[0]) < 0.7 ? [1, 0, 0] : [0, 1, 0]));
  const north = cross(up, east);
  const [e, n, vertical] = [east, north, up].map((direction) => along(acceleration, direction));
  const angle = Math.atan2(2 * dot(e, n), dot(e, e) - dot(n, n)) / 2;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const lead = (level: Float32Array): number => dot(vertical, level, 1) - dot(level, vertical, 1);
  const sign = cos * lead(e) + sin * lead(n) < 0 ? -1 : 1;
  return unit(east.map((value, i) => sign * (cos * value + sin * north[i])));
}

function magnitudesOf([x, y, z]: Float32Array[], up: Vector): Float32Array[] {
  const [whole, horizontal] = [new Float32Array(SAMPLES), new Float32Array(SAMPLES)];
  for (let t = 0; t < SAMPLES; t++) {
    const squared = x[t] * x[t] + y[t] * y[t] + z[t] * z[t];
    const vertical = x[t] * up[0] + y[t] * up[1] + z[t] * up[2];
    whole[t] = Math.sqrt(squared);
    horizontal[t] = Math.sqrt(Math.max(0, squared - vertical * vertical));
  }
  return [centred(whole), centred(horizontal)];
}

export function channelsOf(signal: Signal): Channels {
  const raw = Array.from({ length: axesOf(signal) }, (_, i) => axis(signal, i));
  const bySensor = (axes: Float32Array[]): Float32Array[][] =>
    axes.length > 3 ? [axes.slice(0, 3), axes.slice(3)] : [axes];
  const device = raw.map(centred);
  const up = unit(raw.slice(0, 3).map(mean));
  const forward = forwardOf(device, up);
  const frame = [up, forward, cross(up, forward)];
  return {
    up,
    device,
    body: bySensor(device).flatMap((sensor) => frame.map((direction) => along(sensor, direction))),
    magnitudes: bySensor(raw).flatMap((sensor) => magnitudesOf(sensor, up)),
  };
}
