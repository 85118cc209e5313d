import { setTimeout as sleep } from 'node:timers/promises';
import type { Consumer, EachBatchPayload } from 'kafkajs';
import type { Positions, Subscription } from '../log.js';
import { Client } from './client.js';
import type { KafkaOptions } from './options.js';
import { FETCH_BYTES, FETCH_WAIT_MS, toRecord } from './partitions.js';
import { Reader, type Handler } from './reader.js';

/** How long one partition's backlog may keep the others waiting. */
const TURN_MS = 1000;
/** How long the last commit and leaving the group may delay a shutdown. */
const LEAVE_MS = 3000;

export class GroupReader extends Reader {
  /** Where each partition should continue. A batch that starts later shows what retention took. */
  private expected: Positions = new Map();
  private readonly sessionTimeout = this.options.sessionTimeoutMs ?? 30_000;
  private readonly heartbeatInterval = Math.min(3000, this.sessionTimeout / 6);

  constructor(
    options: KafkaOptions,
    subscription: Subscription,
    handle: Handler,
    private readonly group: { id: string; committed(): Promise<Positions> },
  ) {
    super(options, subscription, handle);
  }

  protected async session(signal: AbortSignal): Promise<void> {
    const client = new Client(this.options);
    const consumer = client.kafka.consumer({
      groupId: this.group.id,
      sessionTimeout: this.sessionTimeout,
      heartbeatInterval: this.heartbeatInterval,
      maxWaitTimeInMs: FETCH_WAIT_MS,
      maxBytesPerPartition: FETCH_BYTES,
      allowAutoTopicCreation: false,
      retry: { retries: 3, initialRetryTime: 100, restartOnFailure: () => Promise.resolve(false) },
    });
    let onAbort = (): void => undefined;
    try {
      await new Promise<void>((resolve, reject) => {
        onAbort = resolve;
        signal.addEventListener('abort', onAbort);
        this.start(consumer, reject).catch(reject);
      });
    } finally {
      signal.removeEventListener('abort', onAbort);
      // KafkaJS hands out no more batches from here, and leaves the group after committing the one in hand.
      const left = consumer.stop().catch(() => undefined);
      await this.finishBatch();
      await Promise.race([left, sleep(LEAVE_MS, undefined, { ref: false })]);
      client.destroy();
    }
  }

  private async start(consumer: Consumer, fail: (error: unknown) => void): Promise<void> {
    const { topic } = this.subscription;
    consumer.on(consumer.events.CRASH, ({ payload }) => fail(payload.error));
    consumer.on(consumer.events.FETCH, () => this.polled());
    consumer.on(consumer.events.GROUP_JOIN, () => {
      // KafkaJS overwrites a commit that has fallen out of retention, so it is read before the first fetch.
      consumer.pause([{ topic }]);
      this.group
        .committed()
        .then((committed) => {
          this.expected = committed;
          consumer.resume([{ topic }]);
        })
        .catch(fail);
    });
    await consumer.connect();
    await consumer.subscribe({ topic, fromBeginning: true });
    await consumer.run({ eachBatchAutoResolve: false, eachBatch: (payload) => this.takeTurn(payload) });
  }

  private async takeTurn(turn: EachBatchPayload): Promise<void> {
    const { partition, messages } = turn.batch;
    const { maxBatch, onOffsetsLost } = this.subscription;
    const lost = Number(messages[0].offset) - (this.expected.get(partition) ?? 0);
    if (lost > 0) onOffsetsLost?.(lost);
    this.expected.set(partition, Number(messages[0].offset));

    // A failed heartbeat cannot stop the handler. The one after the commit reports it.
    const heart = setInterval(() => void turn.heartbeat().catch(() => undefined), this.heartbeatInterval);
    const deadline = Date.now() + TURN_MS;
    try {
      for (let i = 0; i < messages.length && turn.isRunning(); i += maxBatch) {
        const batch = messages.slice(i, i + maxBatch).map((message) => toRecord(partition, message));
        if (!(await this.deliver(batch))) return;
        const { offset } = batch[batch.length - 1];
        this.expected.set(partition, offset + 1);
        turn.resolveOffset(String(offset));
        await turn.commitOffsetsIfNecessary(turn.uncommittedOffsets());
        await turn.heartbeat();
        if (Date.now() > deadline) return;
      }
    } finally {
      clearInterval(heart);
    }
  }
}
