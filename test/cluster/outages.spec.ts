import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { Cluster, clusterMissing } from '../support/cluster.js';
import { captures, history } from '../support/partner.js';
import { startProxy } from '../support/proxy.js';
import { until } from '../support/servers.js';
import { describeWith } from '../support/skip.js';
import { prepareRequests } from './route-requests.js';

/** The outage table of the manual, row by row. */
const TABLE = [
  ...readFileSync('docs/reliability.md', 'utf8').matchAll(/^\| `([A-Z]+ \S+)`(.*?)\| (\d{3}).*?\| (\d{3}).*\|$/gm),
].map(([, route, variant, kafka, mongodb]) => ({ route, variant: variant.trim(), kafka: +kafka, mongodb: +mongodb }));

/** Twice the two seconds that the manual promises, for a busy machine. */
const QUICK_MS = 4000;

describeWith(clusterMissing, 'five services in an outage', () => {
  let cluster, partner;

  beforeAll(async () => {
    cluster = await Cluster.start();
    partner = await cluster.partner('outages');
    const people = Array.from({ length: 12 }, (_, person) => person);
    for (const person of people) await partner.deliver(`user-${person}`, history(person, 24));
    const isSettled = ({ state, training }) => state === 'ready' && training === 'idle';
    for (const person of people) {
      await until('all are enrolled', async () => isSettled(await partner.status(`user-${person}`)), 300_000);
    }
  }, 600_000);
  afterAll(() => cluster?.close());

  function checkRoutes(backend: 'kafka' | 'mongodb', person: number, fail: () => unknown) {
    let send;
    beforeAll(async () => {
      send = await prepareRequests(partner, person, await cluster.partner(backend), backend);
      await fail();
    });

    it.each(TABLE)(`answers $route $variant with $${backend}`, async (row) => {
      const started = Date.now();
      const { status, headers } = await send(row);
      expect(status, cluster.logged('"level":"error"').join()).toBe(row[backend]);
      expect(headers.has('retry-after')).toBe(status === 503);
      expect(Date.now() - started).toBeLessThan(QUICK_MS);
    });

    it('keeps every service live and ready', async () => {
      for (const service of cluster.processes) {
        expect([await service.probe('healthz'), await service.probe('readyz')]).toEqual([200, 200]);
      }
    });
  }

  it('has every route in the table', async () => {
    const routes = [];
    for (const [{ url }] of [cluster.services.ingest, cluster.services.scoring]) {
      const { paths } = await (await fetch(`${url}/docs/openapi.json`)).json();
      for (const [path, methods] of Object.entries(paths)) {
        const short = path.replace('/v1/users/{userId}', 'U').replace('U/devices/{deviceId}', 'P');
        routes.push(...Object.keys(methods).map((method) => `${method.toUpperCase()} ${short}`));
      }
    }
    expect(new Set(TABLE.map(({ route }) => route))).toEqual(new Set(routes));
  });

  describe('of MongoDB', () => {
    checkRoutes('mongodb', 1, () => cluster.mongo.members[0].kill());

    it('recovers by itself', async () => {
      await cluster.mongo.members[0].start();
      await until('scoring answers', async () => (await partner.score('user-2', captures(2, 1))).reasons.length === 0);
      await partner.deliver('user-2', captures(2, 3));
      await until('the upload is counted', async () => (await partner.status('user-2')).captures.usable === 27);
    });
  });

  describe('of Kafka', () => {
    checkRoutes('kafka', 3, () => cluster.kafka.cut('silence'));

    it('gives conclusive answers, also from a replica that started during the outage', async () => {
      const [scoring] = cluster.services.scoring;
      await scoring.kill();
      await (await scoring.start()).ready();
      expect(await partner.score('user-4', captures(4, 1))).toMatchObject({ reasons: [], risk: expect.any(Number) });
    });

    it('recovers by itself, and has kept nothing of the uploads that it refused at once', async () => {
      const refused = await Promise.all(Array.from({ length: 20 }, () => partner.tryUpload('user-5', captures(5, 10))));
      expect(new Set(refused.map(({ status }) => status))).toEqual(new Set([503]));
      cluster.kafka.restore();
      await partner.deliver('user-5', captures(5, 3));
      await until('the upload is counted', async () => (await partner.status('user-5')).captures.usable > 24);
      expect((await partner.status('user-5')).captures.usable).toBe(27);
    });
  });

  it('scores with a new model at the next request, on a replica that missed its event', async () => {
    const [scoring] = cluster.services.scoring;
    await scoring.kill();
    const deaf = await startProxy('127.0.0.1', Number(cluster.kafka.brokers[0].split(':')[1]));
    onTestFinished(() => deaf.close());
    deaf.cut();
    await (await scoring.start({ MOTIONAUTH_KAFKA_BROKERS: `127.0.0.1:${deaf.port}` })).ready();
    const { modelVersion: old } = await partner.score('user-6', captures(6, 1));
    await partner.deliver('user-6', captures(6, 20));
    await until('there is a new model', async () => (await partner.status('user-6')).modelVersion > old);
    expect((await partner.score('user-6', captures(6, 1))).modelVersion).toBeGreaterThan(old);
  });

  it('dead-lettered nothing, lost no process, and logged no key or sensor value', async () => {
    expect(await cluster.run('dead-letters', 'list')).toBe('');
    expect(cluster.processes.flatMap(({ crashes }) => crashes)).toEqual([]);
    expect(cluster.logged(partner.key)).toEqual([]);
    expect(cluster.logged('').filter((line) => /(-?\d+\.\d+,\s*){3}/.test(line))).toEqual([]);
  });
});
