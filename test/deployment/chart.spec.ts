import { expect, it } from 'vitest';
import { kafkaOptions } from '#libs/config';
import { HOUR, MAX_CAPTURE_BYTES, MAX_UPLOADED_CAPTURES, TOPICS } from '#libs/contracts';
import { RETENTION_MS } from '#libs/messaging';
import { describeWith } from '../support/skip.js';
import { componentOf, EVERYTHING, NAMESPACE, ofKind, render } from './support/chart.js';
import { missing, read, run } from './support/tools.js';

const byComponent = (objects, kind: string, pick) =>
  Object.fromEntries(ofKind(objects, kind).map((object) => [componentOf(object), pick(object.spec)]));

describeWith(missing('helm', 'promtool'), 'the chart', () => {
  it.each([
    [{ image: { repository: '' } }, '/image/repository'],
    [{ settings: { KAFKA_BROKERS: 'kafka' } }, '/settings/KAFKA_BROKERS'],
    [{ settings: { DRAIN_SECOND: 10 } }, 'DRAIN_SECOND'],
    [{ settings: { KAFKA_SASL_PASSWORD: 'in the open' } }, 'KAFKA_SASL_PASSWORD'],
    [{ secrets: { KAFKA_TLS_CERT: { name: 'a', key: 'b' } } }, 'KAFKA_TLS_KEY'],
    [{ services: { scorring: {} } }, 'scorring'],
  ])('refuses %j by name', (values, name) => expect(render(values)).rejects.toThrow(name));

  it('gives each service a grace period that covers its own drain', async () => {
    const services = {
      training: { settings: { DRAIN_SECONDS: 600 } },
      scoring: { settings: { SHUTDOWN_DELAY_SECONDS: 0 } },
    };
    const grace = byComponent(
      await render({ services }),
      'Deployment',
      ({ template }) => template.spec.terminationGracePeriodSeconds,
    );
    expect(grace).toMatchObject({ ingest: 40, training: 610, scoring: 35 });
  });

  it('leaves the number of replicas to whichever autoscaler is on', async () => {
    const fixed = async (values) =>
      ofKind(await render(values), 'Deployment')
        .filter(({ spec }) => 'replicas' in spec)
        .map(componentOf);
    expect(await fixed({})).toEqual(['denoise', 'label-refactoring', 'training']);
    expect(await fixed({ hpa: { enabled: false }, keda: { enabled: true } })).toEqual(['ingest', 'scoring']);
  });

  it.each([undefined, 'groups.'])(
    'scales on the groups that the services use, with group prefix %s',
    async (prefix) => {
      const settings = { ...EVERYTHING.settings, KAFKA_GROUP_PREFIX: prefix };
      const { groupIds } = kafkaOptions({ MOTIONAUTH_KAFKA_BROKERS: 'a:1', MOTIONAUTH_KAFKA_GROUP_PREFIX: prefix });
      const scaled = ofKind(await render({ ...EVERYTHING, settings }), 'ScaledObject');
      expect(scaled.map(({ spec }) => spec.maxReplicaCount)).toEqual([6, 6, 6]);
      for (const object of scaled) {
        for (const { metadata } of object.spec.triggers) {
          const { group } = Object.values(TOPICS).find(({ name }) => metadata.topic === `eu.${name}`);
          expect(group).toContain(componentOf(object));
          const consumerGroup = groupIds?.[group] ?? `eu.${group}`;
          expect(metadata).toMatchObject({ consumerGroup, tls: 'enable', sasl: 'scram_sha512' });
        }
      }
    },
  );

  it("opens only DNS, MongoDB and the brokers' ports, and admits nobody from an empty list", async () => {
    const values = { settings: EVERYTHING.settings, networkPolicy: { apiFrom: [], metricsFrom: [] } };
    const policies = ofKind(await render(values), 'NetworkPolicy');
    expect(policies).toHaveLength(2);
    for (const { spec } of policies) {
      expect([spec.policyTypes, spec.ingress]).toEqual([['Ingress', 'Egress'], undefined]);
      expect(spec.egress.flatMap(({ ports }) => ports.map(({ port }) => port))).toEqual([53, 53, 27017, 9093, 9094]);
    }
  });

  it('lets the largest upload through the Ingress', async () => {
    const [{ metadata }] = ofKind(await render(EVERYTHING), 'Ingress');
    const megabytes = parseInt(metadata.annotations['nginx.ingress.kubernetes.io/proxy-body-size']);
    expect(megabytes * 2 ** 20).toBeGreaterThanOrEqual(MAX_UPLOADED_CAPTURES * MAX_CAPTURE_BYTES);
  });

  it("fits the rules to the release's job, retention and runbook", async () => {
    const objects = await render(EVERYTHING);
    const job = ofKind(objects, 'ServiceMonitor')[0].spec.endpoints[0].relabelings[0].replacement;
    const { spec } = ofKind(objects, 'PrometheusRule')[0];
    const rules = spec.groups.flatMap((group) => group.rules);
    for (const { expr } of rules) expect(new Set(expr.match(/job="[^"]*"/g))).toEqual(new Set([`job="${job}"`]));
    expect(rules.map(({ alert }) => alert)).not.toContain('MotionauthRiskShifted');
    expect(rules.find(({ alert }) => alert === 'MotionauthLagNearRetention')).toMatchObject({
      expr: expect.stringContaining('> 48 * 3600 / 2'),
      labels: { namespace: NAMESPACE },
      annotations: { runbook_url: 'https://example.com/runbook#motionauthlagnearretention' },
    });
    expect(ofKind(objects, 'Job')[0].spec.template.spec.containers[0].args).toContain('48');
    expect(read('k8s/motionauth/files/rules.yaml')).toContain(`> ${RETENTION_MS / HOUR} * 3600 / 2`);
    await run(['bash', '-c', 'promtool check rules <(cat)'], { input: JSON.stringify(spec) });
  });

  it('carries the dashboard unchanged', async () => {
    const [{ data }] = ofKind(await render(), 'ConfigMap');
    expect(JSON.parse(data['motionauth.json'])).toEqual(JSON.parse(read('k8s/motionauth/files/dashboard.json')));
  });
});
