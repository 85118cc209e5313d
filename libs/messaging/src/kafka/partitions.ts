import type { Cluster, KafkaJSProtocolError, KafkaMessage } from 'kafkajs';
import type { DeliveredRecord, Lag, Positions } from '../log.js';

export const FETCH_BYTES = 2 ** 20;
/** How long a broker may hold a fetch that has nothing to return. */
export const FETCH_WAIT_MS = 500;

export interface Extent {
  partition: number;
  /** The oldest offset retained, and the one after the newest. */
  start: number;
  end: number;
}

interface FetchResponse {
  responses: { partitions: { partition: number; messages: KafkaMessage[] }[] }[];
}

/** Takes whatever another producer may have written: a missing key or value, a repeated header. */
export function toRecord(partition: number, message: KafkaMessage): DeliveredRecord {
  const headers = Object.entries(message.headers ?? {}).map(([name, value]) => [name, String(value)] as const);
  return {
    key: message.key?.toString() ?? '',
    value: message.value ?? new Uint8Array(),
    headers: Object.fromEntries(headers),
    partition,
    offset: Number(message.offset),
    appendedAt: Number(message.timestamp),
  };
}

export async function partitionsOf(cluster: Cluster, topic: string): Promise<number[]> {
  await cluster.addTargetTopic(topic);
  await cluster.refreshMetadataIfNecessary();
  return cluster.findTopicPartitionMetadata(topic).map(({ partitionId }) => partitionId);
}

export async function extentsOf(cluster: Cluster, topic: string): Promise<Extent[]> {
  const partitions = (await partitionsOf(cluster, topic)).map((partition) => ({ partition }));
  const edge = async (fromBeginning: boolean): Promise<Positions> =>
    toPositions((await cluster.fetchTopicsOffset([{ topic, partitions, fromBeginning }]))[0].partitions);
  const [starts, ends] = await Promise.all([edge(true), edge(false)]);
  return [...starts].map(([partition, start]) => ({ partition, start, end: ends.get(partition) ?? start }));
}

/** Where the group will resume. A partition with no commit is at 0. */
export async function committedOf(cluster: Cluster, topic: string, groupId: string): Promise<Positions> {
  const partitions = (await partitionsOf(cluster, topic)).map((partition) => ({ partition, offset: '0' }));
  const coordinator = await cluster.findGroupCoordinator({ groupId });
  try {
    const { responses } = await coordinator.offsetFetch({ groupId, topics: [{ topic, partitions }] });
    return toPositions(responses[0].partitions);
  } catch (error) {
    // Some brokers answer so until a group's first member has joined.
    if ((error as KafkaJSProtocolError).type === 'GROUP_ID_NOT_FOUND') return toPositions(partitions);
    throw error;
  }
}

/** The records at `from`, one list for each partition that has any. */
export async function fetchFrom(
  cluster: Cluster,
  topic: string,
  from: Positions,
  { maxWaitTime = 0, maxBytes = FETCH_BYTES } = {},
): Promise<DeliveredRecord[][]> {
  await partitionsOf(cluster, topic);
  const leaders = Object.entries(cluster.findLeaderForPartitions(topic, [...from.keys()]));
  const replies = await Promise.all(
    leaders.map(async ([nodeId, led]) => {
      const partitions = led.map((partition) => ({ partition, fetchOffset: String(from.get(partition)), maxBytes }));
      const broker = await cluster.findBroker({ nodeId });
      return broker.fetch({ maxWaitTime, topics: [{ topic, partitions }] }) as Promise<FetchResponse>;
    }),
  );
  return replies
    .flatMap(({ responses }) => responses.flatMap(({ partitions }) => partitions))
    .map(({ partition, messages }) =>
      // A broker returns whole batches, which may begin before the offset asked for.
      messages
        .map((message) => toRecord(partition, message))
        .filter(({ offset }) => offset >= (from.get(partition) ?? 0)),
    )
    .filter((records) => records.length > 0);
}

export async function groupLag(cluster: Cluster, topic: string, groupId: string): Promise<Lag> {
  const committed = await committedOf(cluster, topic, groupId);
  const lag = { messages: 0, oldestAgeSeconds: 0 };
  for (const { partition, start, end } of await extentsOf(cluster, topic)) {
    const next = Math.max(start, committed.get(partition) ?? 0);
    if (next >= end) continue;
    lag.messages += end - next;
    // However small the limit, a broker returns the first batch of a request whole.
    for (const [oldest] of await fetchFrom(cluster, topic, new Map([[partition, next]]), { maxBytes: 1 })) {
      lag.oldestAgeSeconds = Math.max(lag.oldestAgeSeconds, (Date.now() - oldest.appendedAt) / 1000);
    }
  }
  return lag;
}

function toPositions(offsets: { partition: number; offset: string }[]): Positions {
  return new Map(offsets.map(({ partition, offset }) => [partition, Math.max(0, Number(offset))]));
}
