import { acceptedShare, equalErrorRate } from './rates.js';

/** Decision values, higher for the owner, of captures that the model was not fitted to. */
export interface HeldOutMargins {
  owner: readonly number[];
  /** One list for each stranger, in the order of capture, since captures that are fused are neighbours in time. */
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
}

/** One risk for captures together: the logistic of their mean margin. Thresholds are on this scale. */
export function fusedRisk(margins: readonly number[]): number {
  return 1 / (1 + Math.exp(margins.reduce((sum, margin) => sum + margin, 0) / margins.length));
}

/** The risk of every run of neighbouring captures, wrapping around so that each capture starts one. */
function risksOfRuns(margins: readonly number[], length: number): number[] {
  return margins.map((_, start) => fusedRisk(Array.from({ length }, (_, i) => margins[(start + i) % margins.length])));
}

export function calibrate<Level extends string>(
  { owner, strangers }: HeldOutMargins,
  { targets, validateAt, maxFused }: CalibrationOptions<Level>,
): Calibration<Level> {
  const strangerRisks = Array.from({ length: maxFused }, (_, i) =>
    strangers.flatMap((margins) => risksOfRuns(margins, i + 1)).sort((a, b) => a - b),
  );
  // A stranger never seen may resemble the owner more than any of a few who were, so few strangers tighten the target.
  const caution = strangers.length / (strangers.length + 4);
  const thresholds = {} as Record<Level, number[]>;
  for (const level of Object.keys(targets) as Level[]) {
    thresholds[level] = strangerRisks.map(
      (risks) => risks.at(Math.floor(caution * targets[level] * risks.length)) ?? 0,
    );
  }
  const ownerRisks = risksOfRuns(owner, 1);
  const [threshold] = thresholds[validateAt];
  return {
    thresholds,
    validation: {
      equalErrorRate: equalErrorRate(ownerRisks, strangerRisks[0]),
      falseAcceptRate: acceptedShare(strangerRisks[0], threshold),
      falseRejectRate: 1 - acceptedShare(ownerRisks, threshold),
      ownerCaptures: owner.length,
      strangerCaptures: strangerRisks[0].length,
    },
  };
}
