import { parseAllDocuments } from 'yaml';
import { run } from './tools.js';

export const CHART = 'k8s/motionauth';
export const NAMESPACE = 'risk';

/** Every optional object, with TLS and SASL. */
export const EVERYTHING = {
  image: { pullSecrets: ['registry'] },
  settings: { KAFKA_BROKERS: 'a.kafka:9093, b.kafka:9094', KAFKA_TOPIC_PREFIX: 'eu.', KAFKA_PARTITIONS: 6 },
  secrets: {
    KAFKA_SASL_USERNAME: { name: 'kafka-user', key: 'username' },
    KAFKA_SASL_PASSWORD: { name: 'kafka-user', key: 'password' },
    KAFKA_TLS_CA: { name: 'kafka-ca', key: 'ca.crt' },
  },
  migration: { retentionHours: 48 },
  keda: { enabled: true },
  ingress: { host: 'motion.example.com', className: 'traefik', tlsSecret: 'motion-tls' },
  networkPolicy: { backends: [{ to: [{ ipBlock: { cidr: '10.0.0.0/8' } }] }] },
  serviceMonitor: { enabled: true, labels: { release: 'monitoring' } },
  prometheusRule: { enabled: true, disabled: ['MotionauthRiskShifted'], runbookUrl: 'https://example.com/runbook' },
  podAnnotations: { note: 'a: "b"' },
  podLabels: { team: 'risk' },
  nodeSelector: { pool: 'general' },
  tolerations: [{ key: 'spot', operator: 'Exists' }],
};

/** The objects of a release, hooks included. The two required values are filled in unless given. */
export async function render(values: Record<string, object> = {}, release = 'motionauth') {
  const input = JSON.stringify({
    ...values,
    image: { repository: 'example.com/motionauth', ...values.image },
    settings: { KAFKA_BROKERS: 'kafka:9092', ...values.settings },
  });
  const text = await run(['helm', 'template', release, CHART, '--namespace', NAMESPACE, '--values', '-'], { input });
  return parseAllDocuments(text).flatMap((document) => document.toJS() ?? []);
}

export const ofKind = (objects, wanted: string) => objects.filter(({ kind }) => kind === wanted);

export const componentOf = ({ metadata }) => metadata.labels['app.kubernetes.io/component'];
