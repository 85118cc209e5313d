export interface LogRecord {
  /** Records with one key keep their order. */
  key: string;
  value: Uint8Array;
  headers: Record<string, string>;
}

export interface DeliveredRecord extends LogRecord {
  partition: number;
  offset: number;
  /** Epoch milliseconds. */
  appendedAt: number;
}

export interface Subscription {
  topic: string;
  /** Replicas in a group share the records and resume from its commits. Without one, each sees all new records. */
  group?: string;
  maxBatch: number;
}

export interface Consumption {
  /** Lets the batch in hand finish and commit. */
  stop(): Promise<void>;
  /** Settles when consuming ends: it rejects if the consumer died. */
  done: Promise<void>;
}

/** The one interface that Kafka and the embedded log both implement. Delivery is at least once. */
export abstract class Log {
  /** Resolves once the records are durable. Rejects quickly with `LogUnavailableError` in an outage. */
  abstract append(topic: string, records: LogRecord[]): Promise<void>;
  /** A batch is committed after `handle` resolves. If it rejects, nothing is committed and the consumer dies. */
  abstract consume(subscription: Subscription, handle: (batch: DeliveredRecord[]) => Promise<void>): Consumption;
  /** Rejects when the log cannot take records. */
  abstract ping(): Promise<void>;
  abstract close(): Promise<void>;
}

export class LogUnavailableError extends Error {}
