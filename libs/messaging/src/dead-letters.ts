import type { Topic } from '#libs/contracts';
import { decode } from './codec.js';
import type { DeliveredRecord, Log, LogRecord } from './log.js';

export const DEAD_LETTER_TOPIC = 'dead-letters';

/** Far above any valid message. Garbage at the broker's size limit would not fit once it has more headers. */
const MAX_KEPT_BYTES = 512 * 1024;

export interface DeadLetter {
  /** Where the record was: `topic/partition/offset`. */
  id: string;
  topic: string;
  reason: string;
  record: DeliveredRecord;
}

/** The original key, payload and headers, with the origin and the reason in headers of their own. */
export function toDeadLetterRecord(topic: string, record: DeliveredRecord, reason: string): LogRecord {
  const { key, value, headers, partition, offset, appendedAt } = record;
  const origin = { 'dead-origin': `${topic}/${partition}/${offset}`, 'dead-appended-at': String(appendedAt) };
  return { key, value: value.subarray(0, MAX_KEPT_BYTES), headers: { ...headers, ...origin, 'dead-reason': reason } };
}

export function fromDeadLetterRecord({ key, value, headers: all }: LogRecord): DeadLetter | undefined {
  if (!('dead-origin' in all)) return undefined;
  const { 'dead-origin': id, 'dead-appended-at': appendedAt, 'dead-reason': reason, ...headers } = all;
  const [topic, partition, offset] = id.split('/');
  const place = { partition: Number(partition), offset: Number(offset), appendedAt: Number(appendedAt) };
  return { id, topic, reason, record: { key, value, headers, ...place } };
}

/** The dead letters that have not been replayed, each once. */
export async function* listDeadLetters(log: Log): AsyncIterable<DeadLetter> {
  const skipped = new Set<string>();
  for await (const { headers } of log.read(DEAD_LETTER_TOPIC)) {
    if ('replayed' in headers) skipped.add(headers.replayed);
  }
  for await (const record of log.read(DEAD_LETTER_TOPIC)) {
    const letter = fromDeadLetterRecord(record);
    if (!letter || skipped.has(letter.id)) continue;
    skipped.add(letter.id);
    yield letter;
  }
}

/**
 * Sends the dead letters of `topics` back to where they came from. Those that this release still finds invalid stay:
 * sent back together they would be a burst, and stop the consumer.
 */
export async function replayDeadLetters(
  log: Log,
  topics: readonly Topic<unknown>[],
): Promise<{ replayed: number; stillInvalid: number }> {
  const counts = { replayed: 0, stillInvalid: 0 };
  for await (const { id, topic: name, record } of listDeadLetters(log)) {
    const topic = topics.find((candidate) => candidate.name === name);
    if (!topic) continue;
    if ('reason' in decode(topic, record)) {
      counts.stillInvalid++;
      continue;
    }
    await log.append(name, [record]);
    await log.append(DEAD_LETTER_TOPIC, [{ key: record.key, value: new Uint8Array(), headers: { replayed: id } }]);
    counts.replayed++;
  }
  return counts;
}
