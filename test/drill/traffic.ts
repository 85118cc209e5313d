import { setTimeout as sleep } from 'node:timers/promises';
import type { ClusterPartner } from '../support/cluster-partner.js';
import { captures } from '../support/partner.js';

/** Enough to enrol, so that training is under way when the faults begin. */
const FIRST_UPLOAD = 20;
const LATER_UPLOADS = 3;
const UPLOAD_INTERVAL_MS = 250;
const REPEAT_EVERY = 10;
const SCORE_EVERY = 4;

/** Steady uploads and scores, with a record of which captures got a 202. */
export class Traffic {
  readonly accepted: Map<number, string[]>;
  /** Statuses that no fault excuses. */
  readonly unexpected: string[] = [];
  refusals = 0;
  private stopped = false;
  private readonly running: Promise<void>;

  constructor(
    private readonly partner: ClusterPartner,
    private readonly people: number[],
  ) {
    this.accepted = new Map(people.map((person) => [person, []]));
    this.running = this.run();
  }

  /** Resolves once every upload that was begun has been accepted, and everyone has sent enough to enrol. */
  async stop(): Promise<void> {
    this.stopped = true;
    await this.running;
  }

  private async run(): Promise<void> {
    for (let turn = 0; !this.stopped || turn < this.people.length; turn++) {
      const person = this.people[turn % this.people.length];
      const user = `user-${person}`;
      const some = captures(person, turn < this.people.length ? FIRST_UPLOAD : LATER_UPLOADS);
      while (!(await this.send(() => this.partner.tryUpload(user, some), 202))) await sleep(UPLOAD_INTERVAL_MS);
      this.accepted.get(person).push(...some.map(({ id }) => id));
      // Only some are repeated, since a repeat would also mend a loss.
      if (turn % REPEAT_EVERY === 0) await this.send(() => this.partner.tryUpload(user, some), 202);
      if (turn % SCORE_EVERY === 0) await this.send(() => this.partner.tryScore(user, captures(person, 1)), 200);
      await sleep(UPLOAD_INTERVAL_MS);
    }
  }

  private async send(request, success: number): Promise<boolean> {
    // A killed replica refuses the connection.
    const { status, body } = await request().catch(() => ({ status: 503 }));
    if (status === success) return true;
    this.refusals++;
    if (status !== 503 && status !== 429) this.unexpected.push(`${status} ${JSON.stringify(body)}`);
    return false;
  }
}
