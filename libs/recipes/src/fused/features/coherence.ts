import type { CrossPowers } from './spectra.js';

/** For each pair of channels, how closely they move together and which leads. */
export function coherences({ real, imaginary }: CrossPowers, out: number[]): void {
  for (let i = 0; i < real.length; i++) {
    for (let j = 0; j < i; j++) {
      const scale = Math.sqrt(real[i][i] * real[j][j]);
      out.push(real[i][j] / scale, imaginary[i][j] / scale);
    }
  }
}

/**
 * The shape of the path that the phone traces, from the body frame's cross-powers, in terms that do not depend on which
 * way is forward: a phone at rest has no forward. Each sensor has a vertical channel, then two horizontal ones.
 */
export function orbit({ real, imaginary }: CrossPowers, out: number[]): void {
  const verticals = real.length > 3 ? [0, 3] : [0];
  const horizontalPower = (up: number): number => real[up + 1][up + 1] + real[up + 2][up + 2];
  for (const up of verticals) {
    const [x, y, power] = [up + 1, up + 2, horizontalPower(up)];
    const circling = (2 * imaginary[x][y]) / power;
    const elongation = Math.sqrt((real[x][x] - real[y][y]) ** 2 + 4 * real[x][y] ** 2) / power;
    out.push(circling, elongation, (real[up][up] - power) / (real[up][up] + power));
    for (const z of verticals) {
      const scale = power * real[z][z];
      const linked = real[z][x] ** 2 + imaginary[z][x] ** 2 + real[z][y] ** 2 + imaginary[z][y] ** 2;
      out.push(Math.sqrt(linked / scale), (imaginary[z][x] * real[z][y] - real[z][x] * imaginary[z][y]) / scale);
    }
  }
  if (verticals.length === 1) return;
  const scale = Math.sqrt(horizontalPower(0) * horizontalPower(3));
  for (const part of [real, imaginary]) {
    const [parallel, crosswise] = [part[1][4] + part[2][5], part[1][5] - part[2][4]];
    out.push(parallel / scale, crosswise / scale, part[0][3] / Math.sqrt(real[0][0] * real[3][3]));
  }
}
