import { Injectable } from '@nestjs/common';
import { Problem, TOPICS, type CleanCapture, type Feedback } from '#libs/contracts';
import { Publisher } from '#libs/messaging';
import { Metrics, type ProfileCaller } from '#libs/runtime';
import { Profiles, Purger, RecentScores, refOf, Scores, unpack } from '#libs/store';
import type { Profile, ScoredCapture, ScoreRecord } from '#libs/store';
import { UnlearningService } from '../profiles/unlearning.service.js';

/** A confirmation can be taken back, as when fraud comes to light. A refutation is final. */
function withFeedback(record: ScoreRecord, wasOwner: boolean): ScoreRecord {
  if (wasOwner && record.feedback?.wasOwner === false) {
    throw new Problem('feedback-conflict', 'This score was refuted, and cannot be confirmed any more.', {
      field: 'wasOwner',
    });
  }
  const confirmedAt = record.feedback?.confirmedAt ?? (wasOwner ? Date.now() : null);
  return { ...record, feedback: { wasOwner, confirmedAt } };
}

/** Every step can be repeated, so a request that failed halfway is mended by sending it again. */
@Injectable()
export class FeedbackService {
  constructor(
    private readonly profiles: Profiles,
    private readonly scores: Scores,
    private readonly recentScores: RecentScores,
    private readonly purger: Purger,
    private readonly unlearning: UnlearningService,
    private readonly publisher: Publisher,
    private readonly metrics: Metrics,
  ) {}

  async apply({ path, traceparent }: ProfileCaller, { scoreId, wasOwner }: Feedback): Promise<void> {
    const profile = await this.profiles.require(path.key);
    const record = await this.scores.amend(profile, scoreId, (current) => withFeedback(current, wasOwner));
    const { confirmedAt = null } = record.feedback ?? {};
    if (confirmedAt !== null) {
      if (wasOwner) await this.learn(profile, record, confirmedAt, traceparent);
      else await this.unlearn(profile, confirmedAt);
    }
    const { answer, scoredAt, kind } = record;
    const ref = refOf(profile, kind);
    await this.recentScores.addFeedback({ ...answer, ...ref, scoredAt }, wasOwner);
    await this.purger.purgeIfDisowned(ref);
    this.metrics.feedback.inc({ decision: answer.decision, was_owner: String(wasOwner) });
  }

  /** If the false confirmation was the profile's first, all that was trusted on its word goes with it. */
  private unlearn(profile: Profile, confirmedAt: number): Promise<void> {
    const to = profile.firstVerifiedAt === confirmedAt ? Date.now() : confirmedAt;
    return this.unlearning.forget(profile, { from: confirmedAt, to });
  }

  private async learn(profile: Profile, record: ScoreRecord, receivedAt: number, traceparent: string): Promise<void> {
    await this.profiles.markVerified(profile, receivedAt);
    const messages = (unpack(record.captures) as ScoredCapture[]).map(({ signal, ...capture }): CleanCapture => ({
      ...refOf(profile, record.kind),
      ...capture,
      id: capture.fingerprint,
      receivedAt,
      trust: 'verified',
      content: { signal },
      confirmedScore: record.answer.scoreId,
      traceparent,
    }));
    await this.publisher.publish(TOPICS.cleanCaptures, messages);
  }
}
