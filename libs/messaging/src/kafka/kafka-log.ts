import kafkajs, { type Cluster, type Producer } from 'kafkajs';
import { OutageGate } from '#libs/store';
import { DEAD_LETTER_TOPIC } from '../dead-letters.js';
import { Log, LogUnavailableError } from '../log.js';
import type { Consumption, DeliveredRecord, Lag, LogRecord, Positions, Subscription } from '../log.js';
import { Appender } from './appender.js';
import { GroupReader } from './group-reader.js';
import { Link } from './link.js';
import { LiveReader } from './live-reader.js';
import { migrateTopics } from './migrate.js';
import type { KafkaOptions } from './options.js';
import { committedOf, extentsOf, fetchFrom, groupLag } from './partitions.js';
import type { Handler } from './reader.js';

const ALL_IN_SYNC_REPLICAS = -1;
const REPLICATION_TIMEOUT_MS = 5000;
const CALL_LIMIT_MS = 10_000;
const PROBE_TIMEOUT_MS = 3000;

function unavailable(error: unknown): LogUnavailableError {
  const { message } = error as Error;
  const hint = message.includes('does not host this topic') ? ' (has `motionauth migrate` run?)' : '';
  return new LogUnavailableError(`Kafka is unavailable: ${message}${hint}`);
}

/** Connects on first use, so a service starts while Kafka is down. */
export class KafkaLog extends Log {
  private readonly gate = new OutageGate(() => this.probe(), unavailable);
  private readonly appenders = new Map<string, Appender>();
  private readonly readers = new Set<Consumption>();
  // A connection answers in order, so a probe or a lag query must not share one with appends.
  private readonly producer: Link<Producer>;
  private readonly inspector: Link<Cluster>;
  private readonly prober: Link<Cluster>;

  constructor(private readonly options: KafkaOptions) {
    super();
    this.producer = new Link(options, ({ kafka }) =>
      kafka.producer({ allowAutoTopicCreation: false, createPartitioner: kafkajs.Partitioners.DefaultPartitioner }),
    );
    this.inspector = new Link(options, (client) => client.cluster());
    this.prober = new Link(options, (client) => client.cluster(), PROBE_TIMEOUT_MS);
  }

  append(topic: string, records: LogRecord[]): Promise<void> {
    const appender = this.appenders.get(topic) ?? new Appender((request) => this.send(this.nameOf(topic), request));
    this.appenders.set(topic, appender);
    return appender.append(records);
  }

  consume({ topic: name, ...rest }: Subscription, handle: Handler): Consumption {
    const topic = this.nameOf(name);
    const id = rest.group && this.idOf(rest.group);
    const reader = id
      ? new GroupReader(this.options, { topic, ...rest }, handle, {
          id,
          committed: () => this.inspector.run((cluster) => committedOf(cluster, topic, id)),
        })
      : new LiveReader(this.options, { topic, ...rest }, handle);
    this.readers.add(reader);
    return reader;
  }

  async *read(name: string, positions: Positions = new Map()): AsyncIterable<DeliveredRecord> {
    const topic = this.nameOf(name);
    for (const { partition, start, end } of await this.call(this.inspector, (cluster) => extentsOf(cluster, topic))) {
      let next = Math.max(start, positions.get(partition) ?? 0);
      while (next < end) {
        const from = new Map([[partition, next]]);
        const records = (await this.call(this.inspector, (cluster) => fetchFrom(cluster, topic, from))).flat();
        if (records.length === 0) break;
        for (const record of records.filter(({ offset }) => offset < end)) {
          next = record.offset + 1;
          positions.set(partition, next);
          yield record;
        }
      }
    }
  }

  lag(topic: string, group: string): Promise<Lag> {
    return this.call(this.inspector, (cluster) => groupLag(cluster, this.nameOf(topic), this.idOf(group)));
  }

  async migrate(names: string[]): Promise<string[]> {
    const topics = [...new Set([...names, DEAD_LETTER_TOPIC])].map((name) => this.nameOf(name));
    const link = new Link(this.options, ({ kafka }) => kafka.admin());
    try {
      return await link.run((admin) => migrateTopics(admin, topics, this.options));
    } catch (error) {
      const { errors: [first] = [error as Error] } = error as { errors?: Error[] };
      throw new Error(`The topics could not be migrated: ${first.message}`, { cause: error });
    } finally {
      link.close();
    }
  }

  ping(): Promise<void> {
    return this.gate.run(() => this.probe().catch((error: unknown) => Promise.reject(unavailable(error))));
  }

  async close(): Promise<void> {
    await Promise.all([...this.readers].map((reader) => reader.stop()));
    this.gate.close();
    for (const link of [this.producer, this.inspector, this.prober]) link.close();
  }

  private send(topic: string, records: LogRecord[]): Promise<unknown> {
    const messages = records.map(({ key, value, headers }) => {
      return { key, headers, value: Buffer.from(value.buffer, value.byteOffset, value.length) };
    });
    return this.call(this.producer, (producer) =>
      producer.send({ topic, messages, acks: ALL_IN_SYNC_REPLICAS, timeout: REPLICATION_TIMEOUT_MS }),
    );
  }

  private call<Peer extends Producer | Cluster, T>(link: Link<Peer>, use: (peer: Peer) => Promise<T>): Promise<T> {
    return this.gate.run(
      () => link.run(use).catch((error: unknown) => Promise.reject(unavailable(error))),
      CALL_LIMIT_MS,
    );
  }

  /** Names a topic, since asking for none means all of the cluster's. */
  private probe(): Promise<void> {
    return this.prober.run(async (cluster) => {
      await cluster.addTargetTopic(this.nameOf(DEAD_LETTER_TOPIC));
      await cluster.refreshMetadata();
    });
  }

  private nameOf(topic: string): string {
    return (this.options.topicPrefix ?? '') + topic;
  }

  private idOf(group: string): string {
    return this.options.groupIds?.[group] ?? this.nameOf(group);
  }
}
