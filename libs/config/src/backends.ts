import type { z } from 'zod';
import { TOPICS } from '#libs/contracts';
import type { Log, LogOptions } from '#libs/messaging';
import type { Store, StoreOptions } from '#libs/store';
import { readSettings, type Environment } from './environment.js';
import { clusterSettings, kafkaSettings, mongoSettings } from './settings.js';

export interface Backends {
  log: Log;
  store: Store;
}

export interface BackendOptions {
  log: LogOptions;
  store: StoreOptions;
}

export const embedded = (directory: string): BackendOptions => ({
  log: { driver: 'embedded', directory },
  store: { driver: 'embedded', directory },
});

function toLogOptions(settings: z.output<typeof kafkaSettings>): LogOptions {
  const { KAFKA_TLS_CA: ca, KAFKA_TLS_CERT: cert, KAFKA_TLS_KEY: key } = settings;
  const { KAFKA_SASL_MECHANISM: mechanism, KAFKA_SASL_USERNAME: username, KAFKA_SASL_PASSWORD: password } = settings;
  const groupPrefix = settings.KAFKA_GROUP_PREFIX;
  const groups = Object.values(TOPICS).flatMap(({ group }) => group ?? []);
  return {
    driver: 'kafka',
    brokers: settings.KAFKA_BROKERS.split(',').map((broker) => broker.trim()),
    clientId: settings.KAFKA_CLIENT_ID,
    topicPrefix: settings.KAFKA_TOPIC_PREFIX,
    groupIds:
      groupPrefix === undefined ? undefined : Object.fromEntries(groups.map((group) => [group, groupPrefix + group])),
    sessionTimeoutMs: settings.KAFKA_SESSION_TIMEOUT_MS,
    partitions: settings.KAFKA_PARTITIONS,
    tls: (ca ?? cert) ? { ca, cert, key } : settings.KAFKA_TLS,
    sasl: username && password ? { mechanism, username, password } : undefined,
  };
}

export const kafkaOptions = (environment: Environment): LogOptions =>
  toLogOptions(readSettings(kafkaSettings, environment));

export function mongoOptions(environment: Environment): StoreOptions {
  return { driver: 'mongodb', url: readSettings(mongoSettings, environment).MONGODB_URL };
}

/** Checks every setting first, so that all mistakes are named at once. */
export function cluster(environment: Environment): BackendOptions {
  return { log: toLogOptions(readSettings(clusterSettings, environment)), store: mongoOptions(environment) };
}
