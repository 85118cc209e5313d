import { Log, LogUnavailableError, RETENTION_MS } from '../log.js';
import type { Consumption, DeliveredRecord, Lag, LogRecord, Positions, Subscription } from '../log.js';
import { Journal } from './journal.js';

/** An append in this process wakes consumers at once. One in another process is noticed within this time. */
const FOREIGN_APPEND_POLL_MS = 500;
const SWEEP_INTERVAL_MS = 60_000;
const PAGE = 256;

interface Reader extends Subscription {
  position: number;
  stopped: boolean;
  wake?: () => void;
}

type Handler = (batch: DeliveredRecord[]) => Promise<void>;

/** The log of a single machine. Any process may append and read; one process consumes. */
export class EmbeddedLog extends Log {
  private readonly journal: Journal;
  private readonly readers = new Map<Reader, Consumption>();
  private readonly timer: NodeJS.Timeout;
  private sweeping = Promise.resolve();

  constructor(directory: string) {
    super();
    this.journal = new Journal(directory);
    this.timer = setInterval(() => {
      // A sweep that fails loses nothing, and can wait for the next.
      this.sweeping = this.sweeping.then(() => this.deleteExpired()).catch(() => undefined);
    }, SWEEP_INTERVAL_MS).unref();
  }

  async append(topic: string, records: LogRecord[]): Promise<void> {
    if (records.length === 0) return;
    try {
      await this.journal.transaction(() => this.journal.append(topic, records));
    } catch (cause) {
      throw new LogUnavailableError('The embedded log cannot be written', { cause });
    }
    for (const reader of this.readersOf(topic)) reader.wake?.();
  }

  consume(subscription: Subscription, handle: Handler): Consumption {
    const reader: Reader = { ...subscription, position: this.journal.end(subscription.topic), stopped: false };
    const done = this.run(reader, handle).finally(() => this.readers.delete(reader));
    const stop = async (): Promise<void> => {
      reader.stopped = true;
      reader.wake?.();
      await Promise.allSettled([done]);
    };
    this.readers.set(reader, { done, stop });
    return { done, stop };
  }

  *read(topic: string, positions: Positions = new Map()): Iterable<DeliveredRecord> {
    const end = this.journal.end(topic);
    for (;;) {
      const page = this.journal.read(topic, positions.get(0) ?? 0, PAGE).filter(({ offset }) => offset < end);
      if (page.length === 0) return;
      for (const record of page) {
        positions.set(0, record.offset + 1);
        yield record;
      }
    }
  }

  lag(topic: string, group: string): Promise<Lag> {
    const oldest = this.journal.read(topic, this.journal.committed(topic).get(group) ?? 0, 1).at(0);
    return Promise.resolve({
      messages: oldest ? this.journal.end(topic) - oldest.offset : 0,
      oldestAgeSeconds: oldest ? (Date.now() - oldest.appendedAt) / 1000 : 0,
    });
  }

  /** Applies retention to the topics that no group has ever consumed. A group's backlog never expires. */
  async deleteExpired(now = Date.now()): Promise<void> {
    for (const topic of this.journal.topics().filter((name) => this.journal.committed(name).size === 0)) {
      let firstKept = 0;
      for (const { offset, appendedAt } of this.read(topic)) {
        if (appendedAt > now - RETENTION_MS) break;
        firstKept = offset + 1;
      }
      if (firstKept > 0) await this.journal.transaction(() => this.journal.deleteBefore(topic, firstKept));
    }
  }

  migrate(): Promise<string[]> {
    return Promise.resolve([]);
  }

  ping(): Promise<void> {
    return Promise.resolve().then(() => void this.journal.topics());
  }

  async close(): Promise<void> {
    clearInterval(this.timer);
    await Promise.all([this.sweeping, ...[...this.readers.values()].map((consumption) => consumption.stop())]);
    await this.journal.close();
  }

  private async run(reader: Reader, handle: Handler): Promise<void> {
    const { topic, group, maxBatch } = reader;
    // From here on the topic keeps its records for this group.
    await this.journal.transaction(() => group !== undefined && this.journal.commit(topic, group, 0));
    while (!reader.stopped) {
      reader.onPoll?.();
      const from = group === undefined ? reader.position : (this.journal.committed(topic).get(group) ?? 0);
      const batch = this.isStandby(reader) ? [] : this.journal.read(topic, from, maxBatch);
      if (batch.length === 0) {
        await idle(reader);
        continue;
      }
      await handle(batch);
      reader.position = batch[batch.length - 1].offset + 1;
      await this.journal.transaction(() => this.commitAndTrim(reader));
    }
  }

  private commitAndTrim({ topic, group, position }: Reader): void {
    if (group !== undefined) this.journal.commit(topic, group, position);
    const live = this.readersOf(topic).filter((reader) => reader.group === undefined);
    const needed = [...this.journal.committed(topic).values(), ...live.map((reader) => reader.position)];
    this.journal.deleteBefore(topic, Math.min(...needed));
  }

  /** A topic has one partition, which belongs to the oldest member of the group. */
  private isStandby(reader: Reader): boolean {
    const { topic, group } = reader;
    return group !== undefined && this.readersOf(topic).find((other) => other.group === group) !== reader;
  }

  private readersOf(topic: string): Reader[] {
    return [...this.readers.keys()].filter((reader) => reader.topic === topic);
  }
}

function idle(reader: Reader): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, FOREIGN_APPEND_POLL_MS);
    reader.wake = () => {
      clearTimeout(timer);
      resolve();
    };
  });
}
