import type { KeyValueStorage } from './platform.js';

const HOUR = 3_600_000;
/** Until the server has said what it needs. */
const FIRST_LIMIT = 20;

interface Ledger {
  /** Days since 1970, in UTC. */
  day: number;
  used: number;
  limit: number;
  askedAt: number;
}

const today = (): number => Math.floor(Date.now() / (24 * HOUR));

/** How many captures of one kind are still worth uploading today. It is stored, so that a restart does not renew it. */
export class Budget {
  private ledger: Ledger = { day: today(), used: 0, limit: FIRST_LIMIT, askedAt: 0 };

  constructor(
    private readonly storage: KeyValueStorage,
    private readonly key: string,
    private readonly askServer: () => Promise<number>,
  ) {}

  get hasRoom(): boolean {
    return this.used < this.ledger.limit;
  }

  async load(): Promise<void> {
    const stored = await this.storage.getItem(this.key);
    if (stored !== null) this.ledger = { ...this.ledger, ...(JSON.parse(stored) as Partial<Ledger>) };
  }

  spend(): Promise<void> {
    return this.note({ day: today(), used: this.used + 1 });
  }

  /** Asks the server, unless it has answered within the hour. */
  async refresh(): Promise<void> {
    if (Math.abs(Date.now() - this.ledger.askedAt) < HOUR) return;
    await this.note({ limit: await this.askServer(), askedAt: Date.now() });
  }

  private get used(): number {
    return this.ledger.day === today() ? this.ledger.used : 0;
  }

  private async note(changes: Partial<Ledger>): Promise<void> {
    this.ledger = { ...this.ledger, ...changes };
    await this.storage.setItem(this.key, JSON.stringify(this.ledger));
  }
}
