import { LogUnavailableError, type LogRecord } from '../log.js';

/** Under a broker's default limit of 1 MiB for a batch, even when every record goes to one partition. */
const MAX_REQUEST_BYTES = 900_000;
const MAX_QUEUED_BYTES = 32 * 2 ** 20;
const FRAMING_BYTES = 64;

interface Queued {
  record: LogRecord;
  bytes: number;
  /** On the last record of an append. */
  resolve?: () => void;
  reject: (error: unknown) => void;
}

function sizeOf({ key, value, headers }: LogRecord): number {
  return Buffer.byteLength(key + JSON.stringify(headers)) + value.length + FRAMING_BYTES;
}

/** One topic's appends, in order: what arrives while a request is in flight goes out together in the next. */
export class Appender {
  private queue: Queued[] = [];
  private queuedBytes = 0;
  private sending = false;

  constructor(private readonly send: (records: LogRecord[]) => Promise<unknown>) {}

  append(records: LogRecord[]): Promise<void> {
    if (records.length === 0) return Promise.resolve();
    if (this.queuedBytes >= MAX_QUEUED_BYTES) {
      return Promise.reject(new LogUnavailableError('Kafka is not taking records as fast as they arrive'));
    }
    return new Promise((resolve, reject) => {
      records.forEach((record, i) => {
        const bytes = sizeOf(record);
        this.queuedBytes += bytes;
        this.queue.push({ record, bytes, reject, resolve: i === records.length - 1 ? resolve : undefined });
      });
      if (!this.sending) void this.drain();
    });
  }

  private async drain(): Promise<void> {
    this.sending = true;
    while (this.queue.length > 0) {
      const request = this.takeRequest();
      try {
        await this.send(request.map(({ record }) => record));
        for (const { resolve } of request) resolve?.();
      } catch (error) {
        // All that waits fails too, so that no record overtakes a failed one.
        for (const { reject } of [...request, ...this.queue]) reject(error);
        this.queue = [];
        this.queuedBytes = 0;
      }
    }
    this.sending = false;
  }

  private takeRequest(): Queued[] {
    let bytes = 0;
    let count = 0;
    do bytes += this.queue[count++].bytes;
    while (count < this.queue.length && bytes + this.queue[count].bytes <= MAX_REQUEST_BYTES);
    this.queuedBytes -= bytes;
    return this.queue.splice(0, count);
  }
}
