import { randomBytes } from 'node:crypto';
import { expect, it, vi } from 'vitest';
import type { DeliveredRecord, Log } from '../log.js';

export const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 25 });
export const record = (value: unknown, key = 'key') => ({ key, value: Buffer.from(String(value)), headers: {} });
export const texts = (records) => records.map(({ value }) => Buffer.from(value).toString());

/** Consumes `topic` as the group of the same name, unless told otherwise. */
export function collect(log: Log, topic: string, subscription = {}, onBatch = async (_batch) => {}) {
  const records: DeliveredRecord[] = [];
  const consumption = log.consume({ topic, group: topic, maxBatch: 10, ...subscription }, async (batch) => {
    records.push(...batch);
    await onBatch(batch);
  });
  return { records, done: consumption.done, stop: () => consumption.stop() };
}

export async function readAll(log: Log, topic: string, positions?) {
  const records = [];
  for await (const each of log.read(topic, positions)) records.push(each);
  return records;
}

export async function newTopic(log: Log, create: boolean): Promise<string> {
  const topic = `topic-${randomBytes(4).toString('hex')}`;
  if (create) await log.migrate([topic]);
  return topic;
}

export const caughtUp = (log: Log, topic: string, group = topic) =>
  eventually(async () => expect(await log.lag(topic, group)).toEqual({ messages: 0, oldestAgeSeconds: 0 }));

/** What every log promises. The cases run together, since most of their time goes on joining groups. */
export function logContract(subject: () => Log, { migrates }: { migrates: boolean }) {
  const test = (name: string, body: (log: Log, topic: string) => Promise<void>) =>
    it.concurrent(name, async () => body(subject(), await newTopic(subject(), migrates)));

  test('delivers what was appended before the consumer started, unchanged', async (log, topic) => {
    const sent = { key: 'żółć', value: new Uint8Array([9, 0, 255]).subarray(1), headers: { format: '1' } };
    await log.append(topic, []);
    await log.append(topic, [sent]);
    const { records, stop } = collect(log, topic);
    await caughtUp(log, topic);
    await stop();
    expect(records).toMatchObject([{ key: sent.key, headers: sent.headers, offset: 0 }]);
    expect([...records[0].value]).toEqual([0, 255]);
    expect(Date.now() - records[0].appendedAt).toBeLessThan(120_000);
  });

  test("keeps each key's order, in batches of one partition and a bounded size", async (log, topic) => {
    const batches = [];
    const { records, stop } = collect(log, topic, {}, async (batch) => void batches.push(batch));
    const sent = Array.from({ length: 300 }, (_, i) => record(i, `key${i % 7}`));
    await Promise.all(sent.map((each) => log.append(topic, [each])));
    await caughtUp(log, topic);
    await stop();
    const byKey = (list) => texts(list.toSorted((a, b) => a.key.localeCompare(b.key)));
    expect(byKey(records)).toEqual(byKey(sent));
    expect(Math.max(...batches.map(({ length }) => length))).toBe(10);
    expect(batches.filter((batch) => batch.some(({ partition }) => partition !== batch[0].partition))).toEqual([]);
  });

  test('commits nothing when the handler rejects, and dies', async (log, topic) => {
    await log.append(topic, [record('a'), record('b'), record('c')]);
    const failing = collect(log, topic, { maxBatch: 1 }, async (batch) => {
      if (texts(batch)[0] === 'b') throw new Error('broken');
    });
    await expect(failing.done).rejects.toThrow('broken');
    const { records, stop } = collect(log, topic);
    await caughtUp(log, topic);
    await stop();
    expect(texts(records)).toEqual(['b', 'c']);
  });

  test('commits the batch in hand on stop, not before, and takes no other', async (log, topic) => {
    await log.append(topic, [record('a'), record('b')]);
    let finish;
    const { records, stop } = collect(log, topic, { maxBatch: 1 }, () => new Promise((resolve) => (finish = resolve)));
    await eventually(() => expect(records).toHaveLength(1));
    const stopped = stop();
    expect((await log.lag(topic, topic)).messages).toBe(2);
    finish();
    await stopped;
    expect([texts(records), (await log.lag(topic, topic)).messages]).toEqual([['a'], 1]);
  });

  test('gives each record to one replica of a group, and to every group', async (log, topic) => {
    const consumers = [{}, {}, { group: `${topic}-other` }].map((group) => collect(log, topic, group));
    const sent = Array.from({ length: 40 }, (_, i) => record(i, `key${i}`));
    await log.append(topic, sent);
    await Promise.all([caughtUp(log, topic), caughtUp(log, topic, `${topic}-other`)]);
    await Promise.all(consumers.map(({ stop }) => stop()));
    const [first, second, other] = consumers.map(({ records }) => texts(records));
    expect(new Set([...first, ...second])).toEqual(new Set(texts(sent)));
    // At least once: a rebalance may repeat the batch that was in hand.
    expect(first.length + second.length).toBeLessThanOrEqual(50);
    expect(other.sort()).toEqual(texts(sent).sort());
  });

  test('gives new records to every subscriber without a group', async (log, topic) => {
    await log.append(topic, [record('old')]);
    const subscribers = [0, 1].map(() => collect(log, topic, { group: undefined }));
    await eventually(async () => {
      await log.append(topic, [record('new')]);
      for (const { records } of subscribers) expect([...new Set(texts(records))]).toEqual(['new']);
    });
    await Promise.all(subscribers.map(({ stop }) => stop()));
  });

  test('tells the lag of a group that has no consumer', async (log, topic) => {
    await caughtUp(log, topic);
    await log.append(topic, [record(1, 'a'), record(2, 'b'), record(3, 'c')]);
    await eventually(async () => expect((await log.lag(topic, topic)).oldestAgeSeconds).toBeGreaterThan(0.2));
    expect((await log.lag(topic, topic)).messages).toBe(3);
  });

  test('reads on from where a reading ended, committing nothing', async (log, topic) => {
    const positions = new Map();
    await log.append(topic, [record('a'), record('b')]);
    expect(texts(await readAll(log, topic, positions))).toEqual(['a', 'b']);
    await log.append(topic, [record('c')]);
    expect(texts(await readAll(log, topic, positions))).toEqual(['c']);
    expect(texts(await readAll(log, topic))).toEqual(['a', 'b', 'c']);
  });

  test('takes several megabytes for one key in one append', async (log, topic) => {
    const sent = Array.from({ length: 40 }, () => ({ ...record(''), value: randomBytes(100_000) }));
    await log.append(topic, sent);
    expect((await readAll(log, topic)).map(({ value }, i) => sent[i].value.equals(value))).toEqual(
      sent.map(() => true),
    );
  });

  test('shows that an idle consumer is polling, and answers a ping', async (log, topic) => {
    const onPoll = vi.fn();
    const { stop } = collect(log, topic, { onPoll });
    await eventually(() => expect(onPoll.mock.calls.length).toBeGreaterThan(2));
    await stop();
    await log.ping();
  });
}
