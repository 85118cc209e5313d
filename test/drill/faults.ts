import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { TOPICS } from '#libs/contracts';
import { SERVICES, type Cluster, type ServiceName } from '../support/cluster.js';
import type { Cut } from '../support/proxy.js';
import { until } from '../support/servers.js';
import type { ServiceProcess } from '../support/service-process.js';

const OUTAGE_MS = 4000;
const DUPLICATES = 20;

/** The things that go wrong. Each is mended before its method resolves. */
export class Faults {
  readonly kills = Object.fromEntries(SERVICES.map((name) => [name, 0])) as Record<ServiceName, number>;
  /** The keys of the garbage that was injected. */
  readonly garbage: string[] = [];
  duplicates = 0;

  constructor(private readonly cluster: Cluster) {}

  async killOneOfEach(round: number): Promise<void> {
    await Promise.all(
      Object.values(this.cluster.services).map(async (replicas) => {
        await sleep(Math.random() * 3000);
        await this.killAndRestart([replicas[round % replicas.length]]);
      }),
    );
  }

  /**
   * A kill at a random moment seldom finds a batch in hand. Here label refactoring is first seen to be stuck on one,
   * since the primary is frozen, and only then are it and the primary killed.
   */
  async killPrimary(): Promise<void> {
    const replicas = this.cluster.services['label-refactoring'];
    const { name, group } = TOPICS.cleanCaptures;
    const sum = async (metric: string) =>
      (await Promise.all(replicas.map((replica) => replica.metric(metric)))).reduce((a, b) => a + b);
    const consumed = await sum('motionauth_messages_consumed_total');
    await until(`${group} is consuming`, async () => (await sum('motionauth_messages_consumed_total')) > consumed);

    const retries = await sum('motionauth_batch_retries_total');
    const primary = await this.cluster.mongo.primary();
    // Uploads need the database too, so denoise holds some back until it is gone.
    const denoisers = this.cluster.services.denoise;
    for (const denoiser of denoisers) denoiser.freeze();
    await sleep(1500);
    primary.freeze();
    for (const denoiser of denoisers) denoiser.thaw();
    await until(`${name} is retried`, async () => (await sum('motionauth_batch_retries_total')) > retries);
    await Promise.all([primary.kill(), this.killAndRestart(replicas)]);
    await this.cluster.mongo.primary();
    await primary.start();
  }

  async cutBroker(how: Cut): Promise<void> {
    this.cluster.kafka.cut(how);
    await sleep(OUTAGE_MS);
    this.cluster.kafka.restore();
    await sleep(OUTAGE_MS / 2);
  }

  /** Appends old messages again, as a producer that missed its acknowledgement would, and one piece of garbage. */
  async injectDuplicatesAndGarbage(): Promise<void> {
    const { log } = this.cluster;
    for (const { name, group, format } of Object.values(TOPICS)) {
      const old = [];
      for await (const record of log.read(name)) if (!record.key.startsWith('garbage')) old.push(record);
      const duplicates = old.filter((_, i) => i % Math.ceil(old.length / DUPLICATES) === 0);
      const garbage = {
        key: `garbage-${name}-${this.garbage.length}`,
        value: randomBytes(200),
        headers: { format: `${format}` },
      };
      await log.append(name, [...duplicates, garbage]);
      this.duplicates += duplicates.length;
      // Without a group, only the replicas that are up see it.
      if (group) this.garbage.push(garbage.key);
    }
  }

  private async killAndRestart(replicas: ServiceProcess[]): Promise<void> {
    await Promise.all(
      replicas.map(async (replica) => {
        await replica.kill();
        this.kills[replica.args[0]]++;
        await replica.start();
      }),
    );
  }
}
