import type { Capture } from '#libs/contracts';
import { ApiError, isOutage } from '../http/errors.js';

const MAX_QUEUED = 50;
const BATCH = 10;
const FIRST_DELAY_MS = 2000;
const LONGEST_DELAY_MS = 300_000;

/** The captures are at fault, so sending them again would only hold up the rest. */
const isRefusal = (error: unknown): boolean => error instanceof ApiError && [400, 413].includes(error.status);

/** Holds captures until the service has them. It lives in memory, so that no motion data rests on the phone. */
export class UploadQueue {
  private captures: Capture[] = [];
  private sending = false;
  private failures = 0;
  private retry?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly upload: (captures: Capture[]) => Promise<void>,
    private readonly onError: (error: unknown) => void,
  ) {}

  get size(): number {
    return this.captures.length;
  }

  /** When the queue is full, the oldest capture goes. */
  add(capture: Capture): void {
    this.captures = [...this.captures, capture].slice(-MAX_QUEUED);
    if (!this.sending && this.retry === undefined) void this.sendNext();
  }

  clear(): void {
    clearTimeout(this.retry);
    this.retry = undefined;
    this.captures = [];
    this.failures = 0;
  }

  private async sendNext(): Promise<void> {
    this.retry = undefined;
    const batch = this.captures.slice(0, BATCH);
    if (batch.length === 0) return;
    this.sending = true;
    const failure = await this.upload(batch).catch((error: unknown) => ({ error }));
    this.sending = false;
    if (failure && !isRefusal(failure.error)) {
      this.retryLater(failure.error);
    } else {
      this.failures = 0;
      this.captures = this.captures.filter((capture) => !batch.includes(capture));
      void this.sendNext();
    }
    if (failure) this.onError(failure.error);
  }

  /** Jittered, so that phones do not return all at once after an outage. */
  private retryLater(error: unknown): void {
    if (this.captures.length === 0) return;
    const backoff = Math.min(FIRST_DELAY_MS * 2 ** this.failures++, LONGEST_DELAY_MS) * (0.5 + Math.random() / 2);
    const asked = (isOutage(error) && error.retryAfterMs) || 0;
    this.retry = setTimeout(() => void this.sendNext(), asked + backoff);
  }
}
