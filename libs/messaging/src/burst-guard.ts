import { DEAD_LETTER_TOPIC, fromDeadLetterRecord } from './dead-letters.js';
import type { DeliveredRecord, Log, Positions } from './log.js';

export const DEFAULT_MAX_INVALID = 20;
/** A burst is more than `maxInvalid` invalid records within this many offsets of one partition, and this much time. */
const WINDOW_OFFSETS = 100;
const WINDOW_MS = 10 * 60_000;

export class InvalidBurstError extends Error {}

/**
 * Tells a burst of invalid records from the odd one. It goes by the dead-letter topic and by the records' own offsets
 * and times, not by memory or the clock, so a restarted consumer stops at the same record.
 */
export class BurstGuard {
  private readonly read: Positions = new Map();
  /** By partition: when each of the latest dead offsets was appended. */
  private readonly dead = new Map<number, Map<number, number>>();

  constructor(
    private readonly log: Log,
    private readonly topic: string,
    private readonly maxInvalid: number,
  ) {}

  /** Throws `InvalidBurstError` if these records, from one batch, are part of a burst. */
  async check(invalid: DeliveredRecord[]): Promise<void> {
    if (this.maxInvalid >= WINDOW_OFFSETS) return;
    for await (const record of this.log.read(DEAD_LETTER_TOPIC, this.read)) {
      const letter = fromDeadLetterRecord(record);
      if (letter?.topic === this.topic) this.note(letter.record);
    }
    for (const record of invalid) {
      if (this.note(record) <= this.maxInvalid) continue;
      throw new InvalidBurstError(
        `More than ${this.maxInvalid} messages in a short run of ${this.topic} are invalid, up to offset ` +
          `${record.offset} of partition ${record.partition}. The consumer has stopped and left them on the topic.`,
      );
    }
  }

  /** Returns how many invalid records lie in the window that ends at this one. */
  private note({ partition, offset, appendedAt }: DeliveredRecord): number {
    const dead = this.dead.get(partition) ?? new Map<number, number>();
    this.dead.set(partition, dead.set(offset, appendedAt));
    let count = 0;
    for (const [other, otherAppendedAt] of dead) {
      if (other <= offset - WINDOW_OFFSETS) dead.delete(other);
      else if (other <= offset && otherAppendedAt > appendedAt - WINDOW_MS) count++;
    }
    return count;
  }
}
