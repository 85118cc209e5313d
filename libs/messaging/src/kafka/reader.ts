import { backOff } from '../backoff.js';
import type { Consumption, DeliveredRecord, Subscription } from '../log.js';
import type { KafkaOptions } from './options.js';

export type Handler = (batch: DeliveredRecord[]) => Promise<void>;

/** A consumer that outlives its connections. It reconnects for ever, and dies only when its handler rejects. */
export abstract class Reader implements Consumption {
  readonly done: Promise<void>;
  private readonly stopping = new AbortController();
  private inHand: Promise<unknown> = Promise.resolve();
  private death?: { error: unknown };
  private failures = 0;

  constructor(
    protected readonly options: KafkaOptions,
    protected readonly subscription: Subscription,
    private readonly handle: Handler,
  ) {
    // Not before a subclass has set its fields.
    this.done = Promise.resolve().then(() => this.run());
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    await Promise.allSettled([this.done]);
  }

  /** Consumes over one connection, until it fails or `signal` is aborted. */
  protected abstract session(signal: AbortSignal): Promise<void>;

  /** Resolves to whether the batch was handled, and so may be committed. */
  protected deliver(batch: DeliveredRecord[]): Promise<boolean> {
    if (this.stopping.signal.aborted) return Promise.resolve(false);
    const handled = this.handle(batch).then(
      () => true,
      (error: unknown) => {
        this.death = { error };
        this.stopping.abort();
        return false;
      },
    );
    this.inHand = handled;
    return handled;
  }

  protected async finishBatch(): Promise<void> {
    await this.inHand;
  }

  protected polled(): void {
    this.failures = 0;
    this.subscription.onPoll?.();
  }

  private async run(): Promise<void> {
    const { signal } = this.stopping;
    while (!signal.aborted) {
      this.subscription.onPoll?.();
      await this.session(signal).catch(async (error: unknown) => {
        if (signal.aborted) return;
        const { topic } = this.subscription;
        this.options.logger?.warn({ topic, reason: (error as Error).message }, 'Reconnecting to Kafka');
        await backOff(++this.failures, signal);
      });
      await this.finishBatch();
    }
    if (this.death) throw this.death.error;
  }
}
