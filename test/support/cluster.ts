import { TOPICS } from '#libs/contracts';
import { lagOf, openLog, type Log } from '#libs/messaging';
import { ClusterPartner } from './cluster-partner.js';
import { kafkaIsMock, kafkaMissing, startKafka, type TestKafka } from './kafka.js';
import { mongoMissing, startMongo, type TestMongo } from './mongo.js';
import { motionauth } from './cli.js';
import { until } from './servers.js';
import { ServiceProcess, type Settings } from './service-process.js';

export const SERVICES = ['ingest', 'denoise', 'label-refactoring', 'training', 'scoring'] as const;
export type ServiceName = (typeof SERVICES)[number];

/** For `describeWith`. */
export const clusterMissing = [kafkaMissing, mongoMissing];

export interface ClusterOptions {
  /** Of each service. */
  replicas?: number;
  mongoMembers?: 1 | 3;
  mongoCacheGigabytes?: number;
  settings?: Settings;
  /** Past the proxy, which only cutting the network needs. */
  direct?: boolean;
}

/** The five services of the built package as separate processes, on a Kafka-protocol broker and real mongods. */
export class Cluster {
  readonly services: Record<ServiceName, ServiceProcess[]>;
  readonly settings: Settings;

  private constructor(
    readonly kafka: TestKafka,
    readonly mongo: TestMongo,
    /** The services' topics, reached without the proxy. */
    readonly log: Log,
    { replicas = 1, settings, direct }: ClusterOptions,
  ) {
    this.settings = {
      MOTIONAUTH_KAFKA_BROKERS: (direct ? kafka.direct : kafka.brokers).join(','),
      MOTIONAUTH_KAFKA_TOPIC_PREFIX: kafka.topicPrefix,
      MOTIONAUTH_KAFKA_SESSION_TIMEOUT_MS: '6000',
      MOTIONAUTH_KAFKA_PARTITIONS: '4',
      MOTIONAUTH_MONGODB_URL: mongo.url,
      MOTIONAUTH_WORKERS: '1',
      ...settings,
    };
    const replicasOf = (name) => Array.from({ length: replicas }, () => new ServiceProcess([name], this.settings));
    this.services = Object.fromEntries(SERVICES.map((name) => [name, replicasOf(name)])) as Cluster['services'];
  }

  static async start(options: ClusterOptions = {}): Promise<Cluster> {
    const [kafka, mongo] = await Promise.all([
      startKafka(),
      startMongo(options.mongoMembers, options.mongoCacheGigabytes),
    ]);
    const log = await openLog({ driver: 'kafka', brokers: kafka.direct, topicPrefix: kafka.topicPrefix });
    const cluster = new Cluster(kafka, mongo, log, options);
    try {
      await cluster.run('migrate', ...(kafkaIsMock ? ['--only', 'mongodb'] : []));
      await Promise.all(cluster.processes.map(async (service) => (await service.start()).ready()));
      return cluster;
    } catch (error) {
      await cluster.close();
      throw error;
    }
  }

  get processes(): ServiceProcess[] {
    return Object.values(this.services).flat();
  }

  /** A CLI command with the cluster's settings. */
  run(...args: string[]): Promise<string> {
    return motionauth(args, this.settings);
  }

  /** A new sandbox tenant, with a key that has every scope. */
  async partner(tenant: string): Promise<ClusterPartner> {
    return new ClusterPartner(
      this,
      await this.run('keys', 'create', '--tenant', tenant, '--sandbox', '--scopes', 'all'),
    );
  }

  /** Waits until every group has committed all that it was sent. */
  async drained(timeoutMs?: number): Promise<void> {
    const lags = () => lagOf(this.log, Object.values(TOPICS));
    await until('every topic is drained', async () => (await lags()).every(({ messages }) => !messages), timeoutMs);
  }

  /** The lines that contain `text`, from every process. */
  logged(text: string): string[] {
    return this.processes.flatMap(({ output }) => output.filter((line) => line.includes(text)));
  }

  async close(): Promise<void> {
    await Promise.all([this.log.close(), ...this.processes.map((service) => service.kill())]);
    await Promise.all([this.kafka.close(), this.mongo.close()]);
  }
}
