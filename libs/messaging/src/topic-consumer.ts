import type { Logger } from 'pino';
import type { Topic } from '#libs/contracts';
import { backOff } from './backoff.js';
import { BurstGuard, DEFAULT_MAX_INVALID, InvalidBurstError } from './burst-guard.js';
import { decode } from './codec.js';
import { DEAD_LETTER_TOPIC, toDeadLetterRecord } from './dead-letters.js';
import type { Consumption, DeliveredRecord, Log } from './log.js';

export interface ConsumerObserver {
  batchHandled?(topic: string, count: number, seconds: number): void;
  retried?(topic: string): void;
  deadLettered?(topic: string, count: number): void;
  offsetsLost?(topic: string, count: number): void;
}

export interface ConsumerOptions {
  log: Log;
  logger: Logger;
  observer?: ConsumerObserver;
  /** The consumer has died, and the process should end. */
  onFatal(error: Error): void;
  /** How many of 100 neighbouring messages may be invalid before the consumer stops. At 100 it never does. */
  maxInvalid?: number;
}

/** How long the loop may stand still: with a batch in hand (a population fit takes half an hour), and without. */
const HANDLING_LIMIT_MS = 45 * 60_000;
const POLLING_LIMIT_MS = 5 * 60_000;

/** One topic's loop: decode, set the invalid aside, and hand over the rest until the handler succeeds. */
export class TopicConsumer<Message> {
  private readonly stopping = new AbortController();
  private readonly guard: BurstGuard;
  private readonly consumption: Consumption;
  private advancedAt = Date.now();
  private handling = false;
  private dead = false;

  constructor(
    readonly topic: Topic<Message>,
    private readonly handle: (messages: Message[]) => Promise<unknown>,
    private readonly options: ConsumerOptions,
  ) {
    const { log, logger, observer, maxInvalid = DEFAULT_MAX_INVALID } = options;
    const { name, group, maxBatch } = topic;
    const onPoll = (): void => {
      if (!this.handling) this.advancedAt = Date.now();
    };
    const onOffsetsLost = (count: number): void => {
      logger.error({ topic: name, count }, 'Retention deleted messages before they were consumed');
      observer?.offsetsLost?.(name, count);
    };
    this.guard = new BurstGuard(log, name, maxInvalid);
    this.consumption = log.consume({ topic: name, group, maxBatch, onPoll, onOffsetsLost }, (batch) =>
      this.process(batch),
    );
    this.consumption.done.catch((error: unknown) => {
      if (this.stopping.signal.aborted) return;
      this.dead = true;
      options.onFatal(error as Error);
    });
  }

  isLive(): boolean {
    return !this.dead && Date.now() - this.advancedAt < (this.handling ? HANDLING_LIMIT_MS : POLLING_LIMIT_MS);
  }

  /** A running handler finishes and commits. A batch that is waiting for a retry is left for the next consumer. */
  stop(): Promise<void> {
    this.stopping.abort();
    return this.consumption.stop();
  }

  private async process(batch: DeliveredRecord[]): Promise<void> {
    const started = performance.now();
    const messages = await this.persist(() => this.sift(batch));
    if (messages.length === 0) return;
    await this.persist(() => this.handle(messages));
    this.options.observer?.batchHandled?.(this.topic.name, messages.length, (performance.now() - started) / 1000);
  }

  private async sift(batch: DeliveredRecord[]): Promise<Message[]> {
    const messages: Message[] = [];
    const invalid: { record: DeliveredRecord; reason: string }[] = [];
    for (const record of batch) {
      const decoded = decode(this.topic, record);
      if ('message' in decoded) messages.push(decoded.message);
      else invalid.push({ record, reason: decoded.reason });
    }
    if (invalid.length === 0) return messages;

    const { log, logger, observer } = this.options;
    const { name: topic, group } = this.topic;
    for (const { record, reason } of invalid) {
      logger.warn({ topic, partition: record.partition, offset: record.offset, reason }, 'Invalid message');
    }
    // Without a group nothing is committed, so there is no backlog to protect by stopping.
    if (group !== undefined) await this.guard.check(invalid.map(({ record }) => record));
    const letters = invalid.map(({ record, reason }) => toDeadLetterRecord(topic, record, reason));
    await log.append(DEAD_LETTER_TOPIC, letters);
    observer?.deadLettered?.(topic, letters.length);
    return messages;
  }

  private async persist<T>(step: () => Promise<T>): Promise<T> {
    for (let attempt = 1; ; attempt++) {
      this.handling = true;
      this.advancedAt = Date.now();
      try {
        return await step();
      } catch (error) {
        if (error instanceof InvalidBurstError) throw error;
        // Only the stack: an error's other fields may hold the data that it is about.
        const { stack, message } = Object(error) as Partial<Error>;
        this.options.logger.warn({ topic: this.topic.name, attempt, error: stack ?? message }, 'Batch will be retried');
        this.options.observer?.retried?.(this.topic.name);
      } finally {
        this.handling = false;
        this.advancedAt = Date.now();
      }
      await backOff(attempt, this.stopping.signal);
      this.stopping.signal.throwIfAborted();
    }
  }
}
