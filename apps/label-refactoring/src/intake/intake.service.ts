import { Injectable } from '@nestjs/common';
import type { CleanCapture, DiscardReason, EnrolmentRef } from '#libs/contracts';
import { Metrics } from '#libs/runtime';
import { Captures, enrolmentKey, Enrolments, isForgotten, NEW_ENROLMENT, Profiles, Purger, Scores } from '#libs/store';
import type { Enrolment, Profile, Sighting } from '#libs/store';
import { count, discardReasonOf } from './counting.js';

/**
 * Stores and counts one enrolment's captures, each id once, however often it is delivered and wherever a crash falls.
 *
 * One write to the enrolment both counts the captures and lists their ids. Their receipts are written before that list
 * is replaced, so at every moment a counted id is in the list or has a receipt.
 */
@Injectable()
export class IntakeService {
  constructor(
    private readonly profiles: Profiles,
    private readonly enrolments: Enrolments,
    private readonly captures: Captures,
    private readonly scores: Scores,
    private readonly purger: Purger,
    private readonly metrics: Metrics,
  ) {}

  async take(delivered: CleanCapture[]): Promise<void> {
    const [ref] = delivered;
    const profile = await this.profiles.current(ref);
    if (!profile) return;
    let screened: CleanCapture[] = [];
    await this.enrolments.update(enrolmentKey(ref), async (enrolment = NEW_ENROLMENT) => {
      screened = await this.screen(profile, await this.uncounted(ref, enrolment, delivered));
      if (screened.length === 0) return undefined;
      const { counted, kept } = count(enrolment, screened);
      await Promise.all([this.captures.save(ref, kept), this.captures.saveReceipts(ref, enrolment.lastCounted)]);
      return counted;
    });
    await this.purger.purgeIfDisowned(ref);
    for (const capture of screened) this.metrics.captures.inc({ outcome: discardReasonOf(capture) ?? 'usable' });
  }

  private async uncounted(ref: EnrolmentRef, enrolment: Enrolment, delivered: CleanCapture[]): Promise<CleanCapture[]> {
    const receipts = await this.captures.withReceipts(
      ref,
      delivered.map(({ id }) => id),
    );
    const seen = new Set([...receipts, ...enrolment.lastCounted]);
    return delivered.filter(({ id }) => !seen.has(id) && seen.add(id));
  }

  /** Discards what must not be learnt: a forgotten capture, and values already uploaded or scored. */
  private async screen(profile: Profile, captures: CleanCapture[]): Promise<CleanCapture[]> {
    const usable = captures.filter((capture) => !discardReasonOf(capture));
    const firstUses = await this.scores.sight(
      profile,
      usable.map(({ fingerprint, id }) => [
        fingerprint,
        { use: 'upload', id, generation: profile.generation, at: Date.now() },
      ]),
    );
    const verdicts = new Map(usable.map((capture, i) => [capture, whyRefused(profile, capture, firstUses[i])]));
    return captures.map((capture) => {
      const discardedAs = verdicts.get(capture);
      return discardedAs ? { ...capture, content: { discardedAs } } : capture;
    });
  }
}

function whyRefused(profile: Profile, capture: CleanCapture, first: Sighting | undefined): DiscardReason | undefined {
  if (isForgotten(profile, capture.receivedAt)) return 'forgotten';
  if (first?.use === 'score') return first.id === capture.confirmedScore ? undefined : 'scored';
  // After a reset, the same recordings may enrol again.
  return first?.generation === profile.generation && first.id !== capture.id ? 'duplicate' : undefined;
}
