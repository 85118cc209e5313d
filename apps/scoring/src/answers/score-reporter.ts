import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { TOPICS, type Answer, type IssuedScore } from '#libs/contracts';
import { Publisher } from '#libs/messaging';
import { Metrics } from '#libs/runtime';
import { refOf, type Profile, type ScoreRecord, type Tenant } from '#libs/store';

const FLUSH_AFTER_MS = 200;

/** Reports answers to Prometheus and to the per-user metrics. An answer never waits for it, nor fails with it. */
@Injectable()
export class ScoreReporter implements OnModuleDestroy {
  private unsent: IssuedScore[] = [];

  constructor(
    private readonly publisher: Publisher,
    private readonly metrics: Metrics,
  ) {}

  count({ recipe }: Tenant, { decision, reasons, risk }: Answer): void {
    this.metrics.answers.inc({ decision, reason: reasons.at(0) ?? 'none' });
    if (risk !== null) this.metrics.risk.observe({ recipe }, risk);
  }

  publish(profile: Profile, { kind, scoredAt, answer }: ScoreRecord, traceparent: string): void {
    const { scoreId, risk, decision } = answer;
    const waiting = this.unsent.push({ ...refOf(profile, kind), scoreId, scoredAt, risk, decision, traceparent });
    if (waiting === 1) setTimeout(() => void this.flush(), FLUSH_AFTER_MS);
  }

  onModuleDestroy(): Promise<void> {
    return this.flush();
  }

  private async flush(): Promise<void> {
    const scores = this.unsent;
    this.unsent = [];
    await this.publisher
      .publish(TOPICS.scoresIssued, scores)
      .catch(() => this.metrics.droppedEvents.inc(scores.length));
  }
}
