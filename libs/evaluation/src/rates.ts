import { equalErrorRate } from '#libs/learning';
import { STRICTNESSES, type Strictness } from '#libs/recipes';
import type { Trial } from './trials.js';

/** All rates are shares from 0 to 1, and NaN where there is no trial to take them from. */
export interface ErrorRates {
  /** At one threshold for everybody. */
  equalErrorRate: number;
  /** By each model's own thresholds. */
  falseAccepts: Record<Strictness, number>;
  falseRejects: Record<Strictness, number>;
  ownerTrials: number;
  strangerTrials: number;
}

/** Zhu et al.'s measures for one of the two classes. */
export interface ClassScores {
  precision: number;
  recall: number;
  f1: number;
}

export const isGenuine = ({ owner, person }: Trial): boolean => owner === person;

export function byGenuineness(trials: Trial[]): [genuine: Trial[], foreign: Trial[]] {
  return [trials.filter(isGenuine), trials.filter((trial) => !isGenuine(trial))];
}

export function acceptance(trials: Trial[], strictness: Strictness): number {
  return trials.filter(({ accepted }) => accepted[strictness]).length / trials.length;
}

export function perStrictness<T>(value: (strictness: Strictness) => T): Record<Strictness, T> {
  return Object.fromEntries(STRICTNESSES.map((level) => [level, value(level)])) as Record<Strictness, T>;
}

export function errorRates(trials: Trial[]): ErrorRates {
  const [genuine, foreign] = byGenuineness(trials);
  const risks = (some: Trial[]): number[] => some.map(({ risk }) => risk);
  return {
    equalErrorRate: genuine.length > 0 && foreign.length > 0 ? equalErrorRate(risks(genuine), risks(foreign)) : NaN,
    falseAccepts: perStrictness((level) => acceptance(foreign, level)),
    falseRejects: perStrictness((level) => 1 - acceptance(genuine, level)),
    ownerTrials: genuine.length,
    strangerTrials: foreign.length,
  };
}

export function classScores(
  trials: Trial[],
  strictness: Strictness,
): { owner: ClassScores; others: ClassScores; accuracy: number } {
  const right = trials.filter((trial) => trial.accepted[strictness] === isGenuine(trial));
  const scoresFor = (genuine: boolean): ClassScores => {
    const hits = right.filter((trial) => isGenuine(trial) === genuine).length;
    const claimed = trials.filter(({ accepted }) => accepted[strictness] === genuine).length;
    const actual = trials.filter((trial) => isGenuine(trial) === genuine).length;
    return { precision: hits / claimed, recall: hits / actual, f1: (2 * hits) / (claimed + actual) };
  };
  return { owner: scoresFor(true), others: scoresFor(false), accuracy: right.length / trials.length };
}
