import { afterAll, beforeAll, expect, it } from 'vitest';
import { TOPICS } from '#libs/contracts';
import { Cluster, clusterMissing } from '../support/cluster.js';
import { kafkaIsMock } from '../support/kafka.js';
import { captures } from '../support/partner.js';
import { until } from '../support/servers.js';
import { describeWith } from '../support/skip.js';

const { rawCaptures: raw, cleanCaptures: clean } = TOPICS;

describeWith(clusterMissing, "a service's process", () => {
  let cluster, partner, ingest, denoise;
  const backlog = async () => (await cluster.log.lag(raw.name, raw.group)).messages;
  // No consumer has committed in this group, so all is its lag.
  const length = async ({ name }) => (await cluster.log.lag(name, 'nobody')).messages;

  beforeAll(async () => {
    cluster = await Cluster.start({ settings: { MOTIONAUTH_SHUTDOWN_DELAY_SECONDS: '2' } });
    partner = await cluster.partner('lifecycle');
    [[ingest], [denoise]] = [cluster.services.ingest, cluster.services.denoise];
  });
  afterAll(() => cluster?.close());

  it('is not disturbed by migrating again', async () => {
    const steps = await cluster.run('migrate', ...(kafkaIsMock ? ['--only', 'mongodb'] : []));
    expect(steps).toContain('collection captures: indexes due, expiry');
    expect(steps).not.toContain('created');
    expect((await partner.tryUpload('user-1', captures(1, 1))).status).toBe(202);
  });

  it('turns unready on SIGTERM while it still answers, and then ends', async () => {
    const ended = ingest.kill('SIGTERM');
    await until('ingest is unready', async () => (await ingest.probe('readyz')) === 503);
    expect((await partner.tryUpload('user-1', captures(1, 1))).status).toBe(202);
    expect(await ended).toBe(0);
    await (await ingest.start()).ready();
  });

  it('commits the batch in hand on SIGTERM, so that nothing is done twice', async () => {
    await cluster.drained();
    await denoise.kill('SIGTERM');
    const before = await length(clean);
    for (let person = 2; person < 5; person++) await partner.deliver(`user-${person}`, captures(person, 100));
    await denoise.start();
    await until('denoise is at work', async () => (await length(clean)) > before);
    expect(await denoise.kill('SIGTERM')).toBe(0);
    expect((await length(clean)) - before).toBe(300 - (await backlog()));

    await denoise.start();
    await cluster.drained();
    expect(await length(clean)).toBe(await length(raw));
  });

  it('ends on a burst of invalid messages, and drains no more of them after a restart', async () => {
    const garbage = { key: 'garbage', value: new Uint8Array([0xc1]), headers: {} };
    await cluster.log.append(raw.name, Array(15).fill(garbage));
    await cluster.drained();
    await cluster.log.append(raw.name, Array(15).fill(garbage));
    await until('denoise ends', () => denoise.crashes.length === 1);
    await denoise.start();
    await until('denoise ends again', () => denoise.crashes.length === 2);
    expect([denoise.crashes, await backlog()]).toEqual([[1, 1], 15]);
    expect(cluster.logged('A consumer died').at(-1)).toContain('More than 20 messages');

    await denoise.start({ MOTIONAUTH_MAX_INVALID_MESSAGES: '100' });
    await cluster.drained();
    expect((await cluster.run('dead-letters', 'list', '--topic', raw.name)).split('\n')).toHaveLength(30);
    expect(await cluster.run('dead-letters', 'replay')).toBe('0 replayed, 30 still invalid');
  });

  it('ends cleanly on SIGTERM in an outage of everything, and starts in one, live but not ready', async () => {
    const [mongod] = cluster.mongo.members;
    cluster.kafka.cut('silence');
    mongod.freeze();
    expect(await Promise.all(cluster.processes.map((service) => service.kill('SIGTERM')))).toEqual([0, 0, 0, 0, 0]);
    await Promise.all(cluster.processes.map((service) => service.start()));
    for (const service of cluster.processes) {
      expect([await service.probe('healthz'), await service.probe('readyz')]).toEqual([200, 503]);
    }

    mongod.thaw();
    await cluster.services.scoring[0].ready();
    cluster.kafka.restore();
    await Promise.all(cluster.processes.map((service) => service.ready()));
  });
});
