import { calibrate, type HeldOutMargins, type Prior } from '#libs/learning';
import { FALSE_ACCEPT_TARGETS, MAX_FUSED_CAPTURES, type ProfileModel } from './recipe.js';

/** Completes a profile's model, for a recipe whose score is the `fusedRisk` of its captures' margins. */
export function calibrated<Parameters>(
  parameters: Parameters,
  heldOut: HeldOutMargins,
  prior?: Prior,
): ProfileModel<Parameters> {
  const options = { targets: FALSE_ACCEPT_TARGETS, validateAt: 'balanced', maxFused: MAX_FUSED_CAPTURES } as const;
  return { parameters, ...calibrate(heldOut, { ...options, prior }) };
}
