import kafkajs, { type Admin } from 'kafkajs';
import { RETENTION_MS } from '../log.js';
import type { KafkaOptions } from './options.js';

const { ConfigResourceTypes, ConfigSource } = kafkajs;

/** Retention deletes whole segments, so they must close for a quiet topic to forget its data on time. */
const SEGMENT_MS = 6 * 3600 * 1000;

/** Creates the missing topics. Of one that exists only the retention changes: more partitions would reorder keys. */
export async function migrateTopics(admin: Admin, topics: string[], options: KafkaOptions): Promise<string[]> {
  const { brokers } = await admin.describeCluster();
  const { partitions = 12, replicationFactor = Math.min(3, brokers.length), retentionMs = RETENTION_MS } = options;
  const inSync = replicationFactor >= 3 ? 2 : 1;
  const retention = [
    { name: 'retention.ms', value: String(retentionMs) },
    { name: 'segment.ms', value: String(Math.min(retentionMs, SEGMENT_MS)) },
  ];
  const existing = new Set(await admin.listTopics());
  const steps: string[] = [];
  for (const topic of topics) {
    if (existing.has(topic)) {
      const changed = await configure(admin, topic, retention, { override: options.retentionMs !== undefined });
      steps.push(`topic ${topic}: ${changed ? 'retention set' : 'up to date'}`);
      continue;
    }
    const configEntries = [...retention, { name: 'min.insync.replicas', value: String(inSync) }];
    await admin.createTopics({
      topics: [{ topic, numPartitions: partitions, replicationFactor, configEntries }],
      waitForLeaders: false,
    });
    steps.push(`topic ${topic}: created (partitions ${partitions}, replicas ${replicationFactor}, in sync ${inSync})`);
  }
  return steps;
}

/** Tells whether anything had to change. Without `override`, what the topic has set already stands. */
async function configure(
  admin: Admin,
  topic: string,
  wanted: { name: string; value: string }[],
  { override }: { override: boolean },
): Promise<boolean> {
  const resource = { type: ConfigResourceTypes.TOPIC, name: topic };
  const { resources } = await admin.describeConfigs({ resources: [resource], includeSynonyms: false });
  const own = resources[0].configEntries.filter(({ configSource }) => configSource === ConfigSource.TOPIC_CONFIG);
  const settings = new Map(own.map(({ configName, configValue }) => [configName, configValue]));
  const changes = wanted.filter(({ name, value }) => (override ? settings.get(name) !== value : !settings.has(name)));
  if (changes.length === 0) return false;
  // AlterConfigs resets whatever it is not given, so the operator's other settings go back in.
  for (const { name, value } of changes) settings.set(name, value);
  const configEntries = [...settings].map(([name, value]) => ({ name, value }));
  await admin.alterConfigs({ validateOnly: false, resources: [{ ...resource, configEntries }] });
  return true;
}
