import { mean } from '../linear/vectors.js';
import { acceptedShare, equalErrorRate } from './rates.js';

/** Decision values, higher for the owner, of captures that the model was not fitted to. */
export interface HeldOutMargins {
  owner: readonly number[];
  /** One list for each stranger, or for each of their sittings, in order: only neighbours in a list are fused. */
  strangers: readonly (readonly number[])[];
}

export interface Calibration<Level extends string> {
  /** A risk below `thresholds[level][captures fused − 1]` is the owner's. */
  thresholds: Record<Level, number[]>;
  /** From one capture, at the threshold of the level that was asked for. */
  validation: {
    equalErrorRate: number;
    falseAcceptRate: number;
    falseRejectRate: number;
    ownerCaptures: number;
    strangerCaptures: number;
  };
}

export interface CalibrationOptions<Level extends string> {
  /** The share of strangers that each level may accept. */
  targets: Record<Level, number>;
  validateAt: NoInfer<Level>;
  maxFused: number;
  prior?: Prior;
}

/**
 * A few strangers may all happen to be unlike the owner. A prior pulls each threshold, by its `weight` from 0 to 1,
 * to where it would be if strangers' margins were normal about their observed mean, with the deviation `spread`.
 */
export interface Prior {
  weight: number;
  spread: number;
}

/** One risk for captures together: the logistic of their mean margin. Thresholds are on this scale. */
export function fusedRisk(margins: readonly number[]): number {
  return 1 / (1 + Math.exp(mean(margins)));
}

/** The mean of every run of neighbouring margins, highest first. Runs wrap around, so that each margin starts one. */
function meansOfRuns(lists: HeldOutMargins['strangers'], length: number): Float64Array {
  const means = lists.flatMap((margins) =>
    margins.map((_, start) => {
      let sum = 0;
      for (let i = start; i < start + length; i++) sum += margins[i % margins.length];
      return sum / length;
    }),
  );
  return Float64Array.from(means).sort().reverse();
}

/** The standard normal value that a share of draws exceeds, by Tukey's lambda approximation. */
const normalDeviate = (share: number): number => 4.91 * ((1 - share) ** 0.14 - share ** 0.14);

export function calibrate<Level extends string>(
  { owner, strangers }: HeldOutMargins,
  { targets, validateAt, maxFused, prior = { weight: 0, spread: 0 } }: CalibrationOptions<Level>,
): Calibration<Level> {
  const margins = strangers.flat();
  const runs = Array.from({ length: maxFused }, (_, i) => meansOfRuns(strangers, i + 1));
  // A stranger never seen may resemble the owner more than any of a few who were, so few lists tighten the target.
  const caution = strangers.length / (strangers.length + 4);
  const thresholdOf = (means: Float64Array, target: number): number => {
    const observed = means[Math.floor(caution * target * means.length)];
    const expected = mean(margins) + prior.spread * normalDeviate(target);
    // With no strangers to go by, nobody is the owner.
    return fusedRisk([observed + prior.weight * (expected - observed)]) || 0;
  };
  const thresholds = {} as Record<Level, number[]>;
  for (const level of Object.keys(targets) as Level[])
    thresholds[level] = runs.map((means) => thresholdOf(means, targets[level]));

  const [ownerRisks, strangerRisks] = [owner, margins].map((list) => list.map((margin) => fusedRisk([margin])));
  const [threshold] = thresholds[validateAt];
  return {
    thresholds,
    validation: {
      equalErrorRate: equalErrorRate(ownerRisks, strangerRisks),
      falseAcceptRate: acceptedShare(strangerRisks, threshold),
      falseRejectRate: 1 - acceptedShare(ownerRisks, threshold),
      ownerCaptures: owner.length,
      strangerCaptures: margins.length,
    },
  };
}
