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

  async record(scores: IssuedScore[]): Promise<void> {
    const current = await this.profiles.onlyCurrent(scores);
    await this.recentScores.add(current);
    await this.purger.purgeIfDisowned(...current);
  }
}
