import { spawn, spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import type { TlsOptions } from 'node:tls';
import kafkajs, { type Admin } from 'kafkajs';
import { startKafkaProxy, type Address, type KafkaProxy } from './kafka-proxy.js';
import { end, owned, until } from './servers.js';

const named = process.env.MOTIONAUTH_TEST_KAFKA_BROKERS?.split(',');

/** librdkafka's mock cluster creates topics on use, has no admin API, and keeps only 5 MiB a partition. */
export const kafkaIsMock = !named;

export const kafkaMissing =
  kafkaIsMock && spawnSync('kcat', ['-V']).error
    ? 'kcat is not on the PATH and MOTIONAUTH_TEST_KAFKA_BROKERS is not set'
    : undefined;

export interface TestKafka extends KafkaProxy {
  /** Keeps this run's topics and groups apart from others on a shared broker. */
  topicPrefix: string;
  /** The least that a broker accepts by default. The mock holds every rebalance for about this long. */
  sessionTimeoutMs: number;
  /** Straight to the brokers, whatever is cut. */
  direct: string[];
  withAdmin<T>(use: (admin: Admin) => Promise<T>): Promise<T>;
}

async function withAdmin<T>(brokers: string[], use: (admin: Admin) => Promise<T>): Promise<T> {
  const admin = new kafkajs.Kafka({ brokers, logLevel: kafkajs.logLevel.NOTHING }).admin();
  await admin.connect();
  return use(admin).finally(() => admin.disconnect());
}

async function startMock(): Promise<{ addresses: Address[]; stop(): Promise<unknown> }> {
  // The mock cluster lives inside a producer, for as long as its input stays open. The -b address is not used.
  const kcat = owned(spawn('kcat', ['-P', '-b', '127.0.0.1:1', '-t', 'keep', '-X', 'test.mock.num.brokers=1']));
  let output = '';
  kcat.stderr.on('data', (chunk) => (output += chunk));
  const port = await until('the mock cluster listens', () => /replaced with 127\.0\.0\.1:(\d+)/.exec(output)?.[1]);
  return { addresses: [{ host: '127.0.0.1', port: Number(port) }], stop: () => end(kcat) };
}

/** The brokers named by MOTIONAUTH_TEST_KAFKA_BROKERS, or else a mock cluster, behind a proxy that can be cut. */
export async function startKafka(tls?: TlsOptions): Promise<TestKafka> {
  const topicPrefix = `test-${randomBytes(4).toString('hex')}.`;
  const deleteOwnTopics = async (admin: Admin) =>
    admin.deleteTopics({ topics: (await admin.listTopics()).filter((topic) => topic.startsWith(topicPrefix)) });
  const { addresses, stop } = named
    ? {
        addresses: (await withAdmin(named, (admin) => admin.describeCluster())).brokers,
        stop: () => withAdmin(named, deleteOwnTopics),
      }
    : await startMock();
  const proxy = await startKafkaProxy(addresses, { leaderSyncDelayMs: kafkaIsMock ? 400 : 0, tls });
  const direct = addresses.map(({ host, port }) => `${host}:${port}`);
  return {
    ...proxy,
    topicPrefix,
    sessionTimeoutMs: kafkaIsMock ? 4000 : 6000,
    direct,
    withAdmin: (use) => withAdmin(direct, use),
    async close() {
      await proxy.close();
      await stop();
    },
  };
}
