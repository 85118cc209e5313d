import { setTimeout as sleep } from 'node:timers/promises';
import kafkajs from 'kafkajs';
import { afterAll, beforeAll, expect, it, onTestFinished, vi } from 'vitest';
import { kafkaIsMock, kafkaMissing, startKafka } from '../../../../test/support/kafka.js';
import { until } from '../../../../test/support/servers.js';
import { describeWith } from '../../../../test/support/skip.js';
import { LogUnavailableError, openLog } from '../index.js';
import { caughtUp, collect, eventually, logContract, newTopic, record, texts } from '../testing/log-contract.js';

describeWith([kafkaMissing], `the Kafka log, on ${kafkaIsMock ? "kcat's mock cluster" : 'the named brokers'}`, () => {
  let kafka, log;
  const open = ({ brokers, topicPrefix, sessionTimeoutMs } = kafka, options = {}) =>
    openLog({ driver: 'kafka', brokers, topicPrefix, sessionTimeoutMs, partitions: 4, ...options });
  const topicFor = () => newTopic(log, !kafkaIsMock);

  beforeAll(async () => {
    kafka = await startKafka();
    log = await open();
  });

  afterAll(async () => {
    await log.close();
    await kafka.close();
  });

  logContract(() => log, { migrates: !kafkaIsMock });

  it.concurrent('keeps its partitions through a handler that outlasts the session', async () => {
    const topic = await topicFor();
    await log.append(topic, [record('a')]);
    const { records, stop } = collect(log, topic, {}, () => sleep(2.5 * kafka.sessionTimeoutMs));
    await caughtUp(log, topic);
    await stop();
    expect(texts(records)).toEqual(['a']);
  });

  it.concurrent('counts the offsets that retention took', async () => {
    const topic = await topicFor();
    await log.append(topic, [record('consumed')]);
    const first = collect(log, topic);
    await caughtUp(log, topic);
    await first.stop();
    // The mock has no DeleteRecords, but drops the oldest records past 5 MiB.
    await log.append(topic, Array(80).fill({ ...record(''), value: new Uint8Array(100_000) }));
    if (!kafkaIsMock) {
      const partitions = [{ partition: first.records[0].partition, offset: '30' }];
      await kafka.withAdmin(async (admin) => {
        await admin.fetchTopicOffsets(kafka.topicPrefix + topic);
        await admin.deleteTopicRecords({ topic: kafka.topicPrefix + topic, partitions });
      });
    }
    const onOffsetsLost = vi.fn();
    const { records, stop } = collect(log, topic, { onOffsetsLost });
    await eventually(() => expect(records.at(-1)?.offset).toBe(80));
    await stop();
    expect(onOffsetsLost.mock.calls).toEqual([[80 - records.length]]);
  });

  it.concurrent('commits under the exact group id, on the prefixed topic', async () => {
    const topic = await topicFor();
    const groupId = `exact-${topic}`;
    const named = await open(kafka, { groupIds: { [topic]: groupId } });
    await named.append(topic, [record('a')]);
    collect(named, topic);
    await caughtUp(named, topic);
    await named.close();
    const topics = [kafka.topicPrefix + topic];
    const [{ partitions }] = await kafka.withAdmin((admin) => admin.fetchOffsets({ groupId, topics }));
    expect(partitions.map(({ offset }) => offset)).toContain('1');
  });

  it('sets no timers while idle', async () => {
    await log.append(await topicFor(), [record('a')]);
    const setTimer = vi.spyOn(globalThis, 'setTimeout');
    onTestFinished(() => setTimer.mockRestore());
    await sleep(300);
    expect(setTimer.mock.calls.length).toBeLessThan(10);
  });

  it.each(['refuse', 'silence'])('fails soon in an outage (%s), then at once, and resumes', async (how) => {
    const topic = await topicFor();
    const consumers = [collect(log, topic), collect(log, topic, { group: undefined })];
    const allSaw = (text) => consumers.forEach(({ records }) => expect(texts(records)).toContain(text));
    await eventually(() => log.append(topic, [record('before')]).then(() => allSaw('before')));

    kafka.cut(how);
    const started = Date.now();
    await expect(log.append(topic, [record('during')])).rejects.toThrow(LogUnavailableError);
    expect(Date.now() - started).toBeLessThan(4000);
    const refusal = () => log.append(topic, [record('during')]).catch(() => true);
    await until('appends are refused at once', () => Promise.race([refusal(), new Promise(setImmediate)]));

    const latecomer = await open();
    await expect(latecomer.ping()).rejects.toThrow(LogUnavailableError);
    await collect(latecomer, topic).stop();
    kafka.restore();
    await eventually(() => latecomer.append(topic, [record('after')]));
    await eventually(() => allSaw('after'));
    await eventually(() => log.ping());
    await Promise.all([latecomer.close(), ...consumers.map(({ stop }) => stop())]);
  });

  // The mock cluster has no admin API.
  if (!kafkaIsMock) {
    it("creates topics, and later changes their retention without undoing an operator's settings", async () => {
      const resource = { type: kafkajs.ConfigResourceTypes.TOPIC, name: `${kafka.topicPrefix}migrated` };
      const replicas = Math.min(3, kafka.brokers.length);
      expect((await log.migrate(['migrated']))[0]).toContain('created');
      expect((await log.migrate(['migrated']))[0]).toContain('up to date');
      const shorter = await open(kafka, { retentionMs: 3600_000 });
      expect((await shorter.migrate(['migrated']))[0]).toContain('retention set');
      await shorter.close();
      expect((await log.migrate(['migrated']))[0]).toContain('up to date');

      await kafka.withAdmin(async (admin) => {
        const { topics } = await admin.fetchTopicMetadata({ topics: [resource.name] });
        expect(topics[0].partitions.map((partition) => partition.replicas.length)).toEqual(Array(4).fill(replicas));
        const { resources } = await admin.describeConfigs({ resources: [resource] });
        const settings = resources[0].configEntries.map(({ configName, configValue }) => [configName, configValue]);
        expect(Object.fromEntries(settings)).toMatchObject({
          'retention.ms': '3600000',
          'min.insync.replicas': replicas === 3 ? '2' : '1',
        });
      });
    });
  }
});
