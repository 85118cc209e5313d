import type { Decision, EnrolmentRef } from '#libs/contracts';
import type { Store } from '../table.js';
import { Documents } from './documents.js';
import { enrolmentKey } from './keys.js';
import type { Retention } from './retention.js';

const WINDOW = 100;

export interface RecentScore {
  scoreId: string;
  scoredAt: number;
  risk: number | null;
  decision: Decision;
  wasOwner: boolean | null;
}

/** The per-user metrics: a window of scores, newest first. It is merged, not counted, so a repeat changes nothing. */
export class RecentScores {
  private readonly windows: Documents<{ scores: RecentScore[] }>;

  constructor(
    store: Store,
    private readonly retention: Retention,
  ) {
    this.windows = new Documents(store.table('metrics'), ({ scores }) => ({
      expiresAt: (scores.at(0)?.scoredAt ?? 0) + retention.scores,
    }));
  }

  async of(enrolment: EnrolmentRef): Promise<RecentScore[]> {
    return this.unexpired((await this.windows.get(enrolmentKey(enrolment)))?.scores ?? []);
  }

  async merge(enrolment: EnrolmentRef, scores: RecentScore[]): Promise<void> {
    await this.windows.update(enrolmentKey(enrolment), (current) => {
      const byId = new Map(current?.scores.map((score) => [score.scoreId, score]));
      for (const score of scores) {
        byId.set(score.scoreId, { ...score, wasOwner: score.wasOwner ?? byId.get(score.scoreId)?.wasOwner ?? null });
      }
      const newestFirst = this.unexpired([...byId.values()]).sort((a, b) => b.scoredAt - a.scoredAt);
      return { scores: newestFirst.slice(0, WINDOW) };
    });
  }

  private unexpired(scores: RecentScore[]): RecentScore[] {
    return scores.filter(({ scoredAt }) => scoredAt + this.retention.scores > Date.now());
  }
}
