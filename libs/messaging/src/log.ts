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
  /** Called whenever the loop comes round, with or without records, and while it waits out an outage. */
  onPoll?: () => void;
  /** Called when retention deleted records before they were consumed. */
  onOffsetsLost?: (count: number) => void;
}

export interface Lag {
  /** Records that the group has not committed. */
  messages: number;
  oldestAgeSeconds: number;
}

/** The next offset to read, by partition. */
export type Positions = Map<number, number>;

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
  /**
   * A batch comes from one partition, and is committed after `handle` resolves. If it rejects, nothing is committed
   * and the consumer dies.
   */
  abstract consume(subscription: Subscription, handle: (batch: DeliveredRecord[]) => Promise<void>): Consumption;
  /** The retained records from `positions` to the present end. Advances `positions` and commits nothing. */
  abstract read(topic: string, positions?: Positions): AsyncIterable<DeliveredRecord> | Iterable<DeliveredRecord>;
  /** How far any group is behind, whether or not it has a consumer now. */
  abstract lag(topic: string, group: string): Promise<Lag>;
  /** Creates the topics and sets their retention, and describes each step. Safe to repeat. */
  abstract migrate(topics: string[]): Promise<string[]>;
  /** Rejects when the log cannot take records. */
  abstract ping(): Promise<void>;
  abstract close(): Promise<void>;
}

export class LogUnavailableError extends Error {}

/** How long a log keeps records that nothing consumes, such as dead letters. */
export const RETENTION_MS = 7 * 24 * 3600 * 1000;
