import type { Example, Strictness } from '#libs/recipes';
import { eachOwner } from '../protocol.js';
import { acceptance, perStrictness } from '../rates.js';
import { tryProbes, type Evaluation } from '../trials.js';
import { refactor, retrain } from './retrain.js';

const DAYS = 14;

/** The share of the thief's probes that pass as the owner. */
export interface StolenPhone {
  before: Record<Strictness, number>;
  after: Record<Strictness, number>;
  /** Had every upload been taken for the owner's. */
  afterUnfiltered: Record<Strictness, number>;
  /** The share of the thief's uploads that label refactoring takes for the owner's. */
  kept: number;
}

/** The thief's captures as one sitting a day, after the owner's last. */
function spreadOverDays(captures: Example[], lastSitting: number): Example[] {
  return captures.map((capture, i) => ({
    ...capture,
    sitting: lastSitting + 1 + Math.floor((i * DAYS) / captures.length),
  }));
}

/**
 * The next tested person takes each enrolled phone and uploads, unverified, for two weeks. Each retraining judges the
 * untrusted captures afresh against the trusted ones, so the last retraining alone decides the model.
 */
export async function stolenPhone(evaluation: Evaluation): Promise<StolenPhone> {
  const thefts = await eachOwner(evaluation, 'Stolen phone', evaluation.owners, async (owner) => {
    const [thief] = owner.strangers;
    const trusted = owner.enrol;
    const untrusted = spreadOverDays(thief.enrol, trusted[trusted.length - 1].sitting);
    const accepted = refactor(evaluation, owner, { trusted, untrusted });
    return {
      uploaded: untrusted.length,
      kept: accepted.length,
      before: tryProbes(evaluation, owner, [thief]),
      after: tryProbes(evaluation, await retrain(evaluation, owner, trusted, accepted), [thief]),
      afterUnfiltered: tryProbes(evaluation, await retrain(evaluation, owner, trusted, untrusted), [thief]),
    };
  });
  const passing = (when: 'before' | 'after' | 'afterUnfiltered'): Record<Strictness, number> => {
    const trials = thefts.flatMap((theft) => theft[when]);
    return perStrictness((level) => acceptance(trials, level));
  };
  const total = (count: 'kept' | 'uploaded'): number => thefts.reduce((sum, theft) => sum + theft[count], 0);
  return {
    before: passing('before'),
    after: passing('after'),
    afterUnfiltered: passing('afterUnfiltered'),
    kept: total('kept') / total('uploaded'),
  };
}
