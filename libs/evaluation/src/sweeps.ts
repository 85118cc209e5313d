import { evenlySpaced } from '#libs/learning';
import { axis, SAMPLES, type Signal } from '#libs/signal';
import { eachOwner, enrol } from './protocol.js';
import { errorRates, type ErrorRates } from './rates.js';
import { tryEveryone, type Evaluation } from './trials.js';

/** In m/s². Sitting and standing stay well below it, and walking well above. */
const STILL_BELOW = 1;

/** The same models, asked about `captures` neighbouring probes at once. */
export async function withFusedCaptures(evaluation: Evaluation, captures: number): Promise<ErrorRates> {
  const trials = await eachOwner(evaluation, `Fusing ${captures} captures`, evaluation.owners, (owner) =>
    tryEveryone(evaluation, owner, captures),
  );
  return errorRates(trials.flat());
}

/** The same populations and probes, with each owner enrolled again from at most `size` evenly spaced captures. */
export async function withEnrolmentSize(evaluation: Evaluation, size: number): Promise<ErrorRates> {
  const trials = await eachOwner(evaluation, `Enrolling with ${size}`, evaluation.owners, async (owner) => {
    if (owner.enrol.length <= size) return evaluation.trials.filter((trial) => trial.owner === owner.id);
    return tryEveryone(evaluation, await enrol(evaluation, owner, evenlySpaced(owner.enrol, size)));
  });
  return errorRates(trials.flat());
}

export function meanAcceleration(signal: Signal): number[] {
  return [0, 1, 2].map((index) => axis(signal, index).reduce((sum, value) => sum + value) / SAMPLES);
}

/** Whether the acceleration stays close to its mean, by its root-mean-square distance. */
export function isStill(signal: Signal): boolean {
  const squares = meanAcceleration(signal).map((mean, index) =>
    axis(signal, index).reduce((sum, value) => sum + (value - mean) ** 2, 0),
  );
  return Math.sqrt((squares[0] + squares[1] + squares[2]) / SAMPLES) < STILL_BELOW;
}

export function byMotion({ owners, trials }: Evaluation): { still: ErrorRates; moving: ErrorRates } {
  const still = new Set(owners.flatMap(({ probe }) => probe.filter(({ signal }) => isStill(signal))));
  return {
    still: errorRates(trials.filter(({ probe }) => still.has(probe))),
    moving: errorRates(trials.filter(({ probe }) => !still.has(probe))),
  };
}
