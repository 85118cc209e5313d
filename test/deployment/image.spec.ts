import { spawn } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeAll, beforeEach, expect, it, onTestFinished, vi } from 'vitest';
import { parse } from 'yaml';
import { kafkaIsMock, kafkaMissing, startKafka } from '../support/kafka.js';
import { mongoMissing, startMongo } from '../support/mongo.js';
import { captures, Partner } from '../support/partner.js';
import { end, owned, until } from '../support/servers.js';
import { describeWith } from '../support/skip.js';
import { componentOf, ofKind, render } from './support/chart.js';
import { Container, loopbackAddress, loopbackMissing } from './support/container.js';
import { buildImage } from './support/image.js';
import { missing, read, run, temporaryFolders } from './support/tools.js';

vi.setConfig({ testTimeout: 300_000 });

const folder = temporaryFolders();
const needs = [loopbackMissing, kafkaMissing, mongoMissing, ...missing('helm', 'docker-compose')];

/** The mock broker cannot create topics. */
const MIGRATE_FLAGS = kafkaIsMock ? ['--only', 'mongodb'] : [];

describeWith(needs, "the Dockerfile's output", () => {
  let image, kafka, built;
  let services: Record<string, Container>;
  const listing = () => run(['find', image.root, '-printf', '%p %T@\n']);

  beforeAll(async () => {
    image = await buildImage(folder());
    built = await listing();
  }, 600_000);
  beforeEach(async () => {
    services = {};
    kafka = await startKafka();
  });
  afterEach(async () => {
    await Promise.all(Object.values(services).map((container) => container.stop()));
    await kafka.close();
  });

  /** Takes captures through all five services, and then stops them. */
  async function expectToWork(ingestUrl: string, scoringUrl: string) {
    const key = await services.ingest.exec(['motionauth', 'keys', 'create', '--tenant', 'acme']);
    const partner = new Partner(key.trim(), ingestUrl, scoringUrl);
    await partner.enrol(10, 20);
    expect((await partner.score('user-0', captures(0, 1))).risk).toBeTypeOf('number');
    expect(await Promise.all(Object.values(services).map((container) => container.stop()))).toEqual([0, 0, 0, 0, 0]);
    expect(await listing(), 'the root filesystem is read-only').toBe(built);
  }

  it('has no root user, sources or development tools', () => {
    expect(image.user).toBe('1000:1000');
    expect(built.match(/\/app\/(apps|libs|node_modules\/(typescript|vitest)) /g)).toBeNull();
  });

  it("runs the chart's hook and pods, behind its Services and Ingress", async () => {
    const mongo = await startMongo();
    onTestFinished(() => mongo.close());
    const secrets = { motionauth: { 'mongodb-url': mongo.url } };
    const settings = {
      KAFKA_BROKERS: kafka.brokers.join(),
      KAFKA_TOPIC_PREFIX: kafka.topicPrefix,
      KAFKA_SESSION_TIMEOUT_MS: kafka.sessionTimeoutMs,
    };
    const objects = await render({ settings, ingress: { host: 'example.com' } });

    function containerOf({ containers: [{ args, env, volumeMounts }], volumes }) {
      const [[{ name, mountPath }], mounted] = [volumeMounts, folder()];
      mkdirSync(join(mounted, mountPath), { recursive: true });
      for (const { secret } of volumes.find((volume) => volume.name === name).projected.sources)
        for (const { key, path } of secret.items)
          writeFileSync(join(mounted, mountPath, path), secrets[secret.name][key]);
      const variables = env.map(({ name, value }) => [name, name.endsWith('_FILE') ? join(mounted, value) : value]);
      return new Container(image, args, Object.fromEntries(variables));
    }

    const pods = Object.fromEntries(ofKind(objects, 'Deployment').map((it) => [componentOf(it), it.spec.template]));
    const urlOf = (component: string, portName: string, path?: string) => {
      const { containerPort } = pods[component].spec.containers[0].ports.find(({ name }) => name === portName);
      return services[component].url(containerPort, path);
    };
    const behind = (serviceName: string, portName: string) => {
      const { spec } = ofKind(objects, 'Service').find(({ metadata }) => metadata.name === serviceName);
      const { targetPort } = spec.ports.find(({ name }) => name === portName);
      const selects = ({ labels }) => Object.entries(spec.selector).every(([label, value]) => labels[label] === value);
      return Object.keys(pods)
        .filter((name) => selects(pods[name].metadata))
        .map((name) => urlOf(name, targetPort));
    };

    await containerOf(ofKind(objects, 'Job')[0].spec.template.spec).runToEnd(...MIGRATE_FLAGS);
    const starts = Object.entries(pods).map(([name, { spec }]) => {
      const { startupProbe, livenessProbe, readinessProbe } = spec.containers[0];
      const passes = async ({ httpGet: { port, path } }) => (await fetch(urlOf(name, port, path))).ok;
      services[name] = containerOf(spec);
      return services[name].start(async () =>
        (await Promise.all([startupProbe, livenessProbe, readinessProbe].map(passes))).every(Boolean),
      );
    });
    await Promise.all(starts);
    const scrapes = behind('motionauth-metrics', 'ops').map(async (url) => (await fetch(`${url}/metrics`)).status);
    expect(await Promise.all(scrapes)).toEqual([200, 200, 200, 200, 200]);

    const { paths } = ofKind(objects, 'Ingress')[0].spec.rules[0].http;
    const route = (path: string) => {
      const { name, port } = paths.find((rule) => new RegExp(`^${rule.path.replace('(?s)', '')}`, 's').test(path))
        .backend.service;
      return behind(name, port.name)[0];
    };
    const urls = [urlOf('ingest', 'api'), urlOf('scoring', 'api')];
    for (const url of urls) {
      const routes = Object.keys((await (await fetch(`${url}/docs/openapi.json`)).json()).paths);
      expect(routes.length).toBeGreaterThan(2);
      for (const id of ['plain', 'score', 'scores', 'model', 'devices', 'a%2Fb', 'a/b']) {
        for (const path of routes.map((it) => it.replace('{scoreId}', '0a'.repeat(12)).replace(/\{\w+\}/g, id)))
          expect(route(path), path).toBe(url);
      }
    }
    await expectToWork(urls[0], urls[1]);
  });

  it("runs compose's migration and services, on its mongod, with its health checks and scrape targets", async () => {
    const compose = JSON.parse(await run(['docker-compose', 'config', '--format', 'json'])).services;
    const mongodb = loopbackAddress();
    const [program, ...flags] = compose.mongodb.command;
    const place = ['--dbpath', folder(), '--bind_ip', mongodb, '--nounixsocket'];
    const mongod = owned(spawn(program, [...flags, ...place], { stdio: 'ignore' }));
    onTestFinished(() => end(mongod));

    const containerOf = ({ command, environment }) => {
      const advertised = compose.kafka.environment.KAFKA_ADVERTISED_LISTENERS;
      expect(advertised).toBe(`PLAINTEXT://${environment.MOTIONAUTH_KAFKA_BROKERS}`);
      expect(new URL(environment.MOTIONAUTH_MONGODB_URL).hostname).toBe('mongodb');
      return new Container(image, command, {
        ...environment,
        MOTIONAUTH_MONGODB_URL: environment.MOTIONAUTH_MONGODB_URL.replace('//mongodb', `//${mongodb}`),
        MOTIONAUTH_KAFKA_BROKERS: kafka.brokers.join(),
        MOTIONAUTH_KAFKA_TOPIC_PREFIX: kafka.topicPrefix,
        MOTIONAUTH_KAFKA_SESSION_TIMEOUT_MS: String(kafka.sessionTimeoutMs),
      });
    };
    await until('mongod is up and migrated', () => containerOf(compose.migrate).runToEnd(...MIGRATE_FLAGS));
    const starts = Object.keys(compose)
      .filter((name) => compose[name].depends_on?.migrate)
      .map((name) => {
        const [, ...check] = compose[name].healthcheck.test;
        services[name] = containerOf(compose[name]);
        // The check starts a process, so it is tried only once there is something to ask.
        const listens = () => fetch(services[name].url(9464));
        return services[name].start(() =>
          listens()
            .then(() => services[name].exec(check))
            .then(() => true),
        );
      });
    await Promise.all(starts);

    const { static_configs: scraped } = parse(read('deploy/prometheus.yml')).scrape_configs[0];
    expect(scraped.map(({ labels }) => labels.component).sort()).toEqual(Object.keys(services).sort());
    for (const { targets, labels } of scraped) {
      const [host, port] = targets[0].split(':');
      expect([host, (await fetch(services[host].url(port, '/metrics'))).status]).toEqual([labels.component, 200]);
    }
    const published = (name: string) => services[name].url(compose[name].ports[0].target);
    await expectToWork(published('ingest'), published('scoring'));
  });
});
