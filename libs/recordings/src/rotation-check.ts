import { TO_ANDROID, type Motion } from '#libs/signal';

const PARTS = 3;
/** In radians. Less can come from a push without a turn. */
const MIN_TILT = 0.15;
/** Pushes add to the tilt that the accelerometer sees, so it may exceed the turn somewhat. */
const SHORTFALL = 3;

/** How far the direction of gravity moves from each third of a capture to the next. */
function tilt({ accelerometer: { x, y, z } }: Motion): number {
  const directions = Array.from({ length: PARTS }, (_, part) => {
    const sums = [x, y, z].map((values) =>
      values.slice((part * x.length) / PARTS, ((part + 1) * x.length) / PARTS).reduce((sum, value) => sum + value, 0),
    );
    return sums.map((sum) => sum / Math.hypot(...sums));
  });
  return directions.slice(1).reduce((angle, to, i) => {
    return angle + 2 * Math.asin(Math.hypot(...to.map((value, axis) => value - directions[i][axis])) / 2);
  }, 0);
}

/** All the turning that the gyroscope reports, in radians. */
function turn({ gyroscope, convention }: Motion): number {
  if (!gyroscope) return Infinity;
  const { t, x, y, z } = gyroscope;
  const path = t.slice(1).reduce((sum, time, i) => sum + Math.hypot(x[i], y[i], z[i]) * Math.abs(time - t[i]), 0);
  return (path / 1000) * TO_ANDROID[convention].rotation;
}

/** A phone cannot tilt further than it turns. If it seems to, its gyroscope's rad/s were labelled as deg/s. */
export function isRotationTooSmall(motions: Motion[]): boolean {
  const total = (measure: (motion: Motion) => number): number => motions.reduce((sum, one) => sum + measure(one), 0);
  const [tilted, turned] = [total(tilt), total(turn)];
  return tilted > MIN_TILT && tilted > SHORTFALL * turned && tilted < (turned * 180) / Math.PI;
}
