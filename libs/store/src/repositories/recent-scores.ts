import type { EnrolmentRef, IssuedScore } from '#libs/contracts';
import type { NewRow, Store, Table } from '../table.js';
import { enrolmentKey, under } from './keys.js';
import type { Retention } from './retention.js';

const WINDOW = 100;

export interface RecentScore extends Pick<IssuedScore, 'scoreId' | 'scoredAt' | 'risk' | 'decision'> {
  wasOwner: boolean | null;
}

/** The per-user metrics: a small row for each score, so that a batch is one write and a repeat changes nothing. */
export class RecentScores {
  private readonly table: Table<RecentScore>;

  constructor(
    store: Store,
    private readonly retention: Retention,
  ) {
    this.table = store.table('metrics');
  }

  /** Newest first. */
  async of(enrolment: EnrolmentRef): Promise<RecentScore[]> {
    return (await this.table.list(under(enrolmentKey(enrolment)), WINDOW)).map(({ value }) => value);
  }

  /** Leaves alone a score whose feedback came first. */
  async add(scores: IssuedScore[]): Promise<void> {
    await this.table.insert(scores.map((score) => this.rowOf(score, null)));
  }

  async addFeedback(score: IssuedScore, wasOwner: boolean): Promise<void> {
    await this.table.put([this.rowOf(score, wasOwner)]);
  }

  private rowOf(score: IssuedScore, wasOwner: boolean | null): NewRow<RecentScore> {
    const { scoreId, scoredAt, risk, decision } = score;
    // Counting down, so that the newest sorts first.
    const key = `${enrolmentKey(score)}/${Number.MAX_SAFE_INTEGER - scoredAt}-${scoreId}`;
    return { key, value: { scoreId, scoredAt, risk, decision, wasOwner }, expiresAt: scoredAt + this.retention.scores };
  }
}
