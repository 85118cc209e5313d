import type { Logger } from 'pino';

export interface KafkaOptions {
  /** `host:port` of one or more brokers. */
  brokers: string[];
  clientId?: string;
  /** `true` trusts Node's authorities. The fields are PEM text; `cert` and `key` make it mutual TLS. */
  tls?: boolean | { ca?: string; cert?: string; key?: string };
  sasl?: { mechanism: 'plain' | 'scram-sha-256' | 'scram-sha-512'; username: string; password: string };
  /** Goes before each topic's name, and before each group's unless `groupIds` names it. */
  topicPrefix?: string;
  /** The exact id to use for a group. */
  groupIds?: Partial<Record<string, string>>;
  /** How long a killed replica keeps its partitions. 30 s by default. */
  sessionTimeoutMs?: number;
  /** For the topics that `migrate` creates. 12 by default. */
  partitions?: number;
  /** For the topics that `migrate` creates. By default 3, or every broker where there are fewer. */
  replicationFactor?: number;
  /** Set by `migrate`. Without it a topic keeps its own retention, or gets seven days. */
  retentionMs?: number;
  /** Told why a consumer had to reconnect. */
  logger?: Logger;
}
