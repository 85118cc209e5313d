import { Injectable } from '@nestjs/common';
import type { IssuedScore } from '#libs/contracts';
import { Profiles, Purger, RecentScores } from '#libs/store';

/** Keeps the per-user metrics, off the scoring path. */
@Injectable()
export class ScoreRecorder {
  constructor(
    private readonly profiles: Profiles,
    private readonly recentScores: RecentScores,
    private readonly purger: Purger,
  ) {}

  /** The scores are all of one enrolment. */
  async record(scores: IssuedScore[]): Promise<void> {
    const [ref] = scores;
    if (!(await this.profiles.current(ref))) return;
    const entries = scores.map(({ scoreId, scoredAt, risk, decision }) => ({
      scoreId,
      scoredAt,
      risk,
      decision,
      wasOwner: null,
    }));
    await this.recentScores.merge(ref, entries);
    await this.purger.purgeIfDisowned(ref);
  }
}
