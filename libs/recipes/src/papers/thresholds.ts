import { acceptedShare, fusedRisk, type HeldOutMargins } from '#libs/learning';
import { calibrated } from '../calibrated.js';
import { type ProfileModel, STRICTNESSES } from '../recipe.js';

/**
 * Calibrates on the held-out people, but never accepts a margin below `boundary`. When the few of them are all unlike
 * the owner, their margins crowd at the SVM's floor, and a threshold just above it would let in anyone a little closer.
 */
export function calibratedWithin<Parameters>(
  boundary: number,
  parameters: Parameters,
  heldOut: HeldOutMargins,
): ProfileModel<Parameters> {
  const { thresholds, validation } = calibrated(parameters, heldOut);
  for (const level of STRICTNESSES)
    thresholds[level] = thresholds[level].map((risk) => Math.min(risk, fusedRisk([boundary])));
  const accepted = (margins: readonly number[]): number =>
    acceptedShare(
      margins.map((margin) => fusedRisk([margin])),
      thresholds.balanced[0],
    );
  const rates = { falseAcceptRate: accepted(heldOut.strangers.flat()), falseRejectRate: 1 - accepted(heldOut.owner) };
  return { parameters, thresholds, validation: { ...validation, ...rates } };
}
