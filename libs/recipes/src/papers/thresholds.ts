import { acceptedShare, fusedRisk, type HeldOutMargins } from '#libs/learning';
import { calibrated } from '../calibrated.js';
import { type ProfileModel, STRICTNESSES, type Strictness } from '../recipe.js';

/** The margins that thresholds are expected at, and how many held-out people that expectation is worth. */
export interface ExpectedMargins {
  margins: Record<Strictness, number>;
  people: number;
}

const marginAt = (risk: number): number => Math.log(1 / risk - 1);

/**
 * Calibrates on the held-out people, but never accepts a margin below `boundary`. When the few of them are all unlike
 * the owner, their margins crowd at the SVM's floor, and a threshold just above it would let in anyone a little closer.
 */
export function calibratedWithin<Parameters>(
  boundary: number,
  parameters: Parameters,
  heldOut: HeldOutMargins,
  expected?: ExpectedMargins,
): ProfileModel<Parameters> {
  const { thresholds, validation } = calibrated(parameters, heldOut);
  const settle = (observed: number, level: Strictness): number => {
    const bounded = Math.min(observed, fusedRisk([boundary]));
    if (!expected || heldOut.strangers.length === 0) return bounded;
    const pull = expected.people / (expected.people + heldOut.strangers.length);
    return fusedRisk([(1 - pull) * marginAt(bounded) + pull * expected.margins[level]]);
  };
  for (const level of STRICTNESSES) thresholds[level] = thresholds[level].map((risk) => settle(risk, level));
  const accepted = (margins: readonly number[]): number =>
    acceptedShare(
      margins.map((margin) => fusedRisk([margin])),
      thresholds.balanced[0],
    );
  const rates = { falseAcceptRate: accepted(heldOut.strangers.flat()), falseRejectRate: 1 - accepted(heldOut.owner) };
  return { parameters, thresholds, validation: { ...validation, ...rates } };
}
