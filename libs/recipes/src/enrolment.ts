import { evenlySpaced } from '#libs/learning';

/** The most of a training set that may be captures for which no other factor has vouched. */
export const MAX_UNTRUSTED_SHARE = 0.25;

/**
 * All trusted items, then a capped share of the untrusted ones that label refactoring accepted. Those are taken at
 * equal steps, so that one borrower's run of captures cannot fill the share.
 */
export function trainingSet<T>(trusted: readonly T[], accepted: readonly T[]): T[] {
  const room = Math.floor((trusted.length * MAX_UNTRUSTED_SHARE) / (1 - MAX_UNTRUSTED_SHARE));
  return [...trusted, ...evenlySpaced(accepted, room)];
}
