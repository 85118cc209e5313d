import type { Motion, Readings } from '../signal.js';

export const ticks = (hertz: number, ms = 3000, from = 0) =>
  Array.from({ length: Math.round((hertz * ms) / 1000) }, (_, i) => from + (1000 * i) / hertz);

export const wave = (hertz: number, ms: number) => Math.sin((2 * Math.PI * hertz * ms) / 1000);

export function readings(t: number[], at: (ms: number) => number[]): Readings {
  const values = t.map(at);
  return { t, x: values.map((v) => v[0]), y: values.map((v) => v[1]), z: values.map((v) => v[2]) };
}

export const inHand = (ms: number) => [wave(2, ms), 6 + wave(3, ms), 7.7];
export const turning = (ms: number) => [wave(1, ms), 0.5, -0.2];

export function motion(changes: Partial<Motion> = {}, t = ticks(50)): Motion {
  const sensors = { accelerometer: readings(t, inHand), gyroscope: readings(t, turning) };
  return { kind: 'open', convention: 'android', ...sensors, ...changes };
}
