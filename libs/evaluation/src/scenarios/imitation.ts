import { axesOf, SAMPLES, type Signal } from '#libs/signal';
import { eachOwner, type Prepared } from '../protocol.js';
import { errorRates, isGenuine, type ErrorRates } from '../rates.js';
import { meanAcceleration } from '../sweeps.js';
import { tryProbes, type Evaluation } from '../trials.js';

type Vector = number[];

const dot = (a: Vector, b: Vector): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = (a: Vector, b: Vector): Vector => [1, 2, 0].map((i) => a[i] * b[(i + 1) % 3] - a[(i + 1) % 3] * b[i]);
const resized = (v: Vector, size: number): Vector => v.map((value) => (value * size) / Math.hypot(...v));

/** The smallest rotation that takes one direction to another, as two reflections. */
function rotation(from: Vector, to: Vector): (v: Vector) => Vector {
  const [start, end] = [resized(from, 1), resized(to, 1)];
  const between = start.map((value, i) => value + end[i]);
  // Opposite directions have no halfway, and any half turn at right angles to them will do.
  const halfway = resized(Math.hypot(...between) > 1e-6 ? between : cross(start, [Math.PI, Math.E, 1]), 1);
  const reflect = (v: Vector, normal: Vector): Vector => v.map((value, i) => value - 2 * dot(v, normal) * normal[i]);
  return (v) => reflect(reflect(v, halfway), end);
}

/** The capture turned, and then shifted, so that its mean acceleration is `gravity`. */
export function imitate(signal: Signal, gravity: Vector): Signal {
  const mean = meanAcceleration(signal);
  const rotate = rotation(mean, gravity);
  const shift = rotate(mean).map((value, i) => gravity[i] - value);
  const [x, y, z] = [rotate([1, 0, 0]), rotate([0, 1, 0]), rotate([0, 0, 1])];
  const copy = new Float32Array(signal.length);
  for (let row = 0; row < axesOf(signal); row++) {
    const [i, first] = [row % 3, (row - (row % 3)) * SAMPLES];
    const offset = row < 3 ? shift[i] : 0;
    for (let k = 0; k < SAMPLES; k++) {
      const at = first + k;
      copy[row * SAMPLES + k] =
        x[i] * signal[at] + y[i] * signal[at + SAMPLES] + z[i] * signal[at + 2 * SAMPLES] + offset;
    }
  }
  return copy;
}

/** Direction and size are averaged apart: the plain mean of different grips is shorter than any phone would report. */
function usualGravity(captures: Prepared[]): Vector {
  const means = captures.map(({ signal }) => meanAcceleration(signal));
  const direction = means.reduce((sum, mean) => sum.map((value, i) => value + mean[i]));
  return resized(direction, means.reduce((sum, mean) => sum + Math.hypot(...mean), 0) / means.length);
}

/** Every stranger holds the owner's phone at the owner's angle. The owners' own trials are the protocol's. */
export async function imitation(evaluation: Evaluation): Promise<ErrorRates> {
  const { recipe, context, owners, trials } = evaluation;
  const imitated = await eachOwner(evaluation, 'Imitation', owners, (owner) => {
    const gravity = usualGravity(owner.enrol);
    const copy = (probe: Prepared): Prepared => ({
      ...probe,
      prepared: recipe.prepare(imitate(probe.signal, gravity), context.kind),
    });
    const imitators = owner.strangers.map((stranger) => ({ ...stranger, probe: stranger.probe.map(copy) }));
    // The trials keep the original probes, so that each owner's copies can be freed.
    const originals = owner.strangers.flatMap(({ probe }) => probe);
    return tryProbes(evaluation, owner, imitators).map((trial, i) => ({ ...trial, probe: originals[i] }));
  });
  return errorRates([...trials.filter(isGenuine), ...imitated.flat()]);
}
