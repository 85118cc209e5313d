import type { Database, RootDatabase } from 'lmdb';
import { openEnvironment } from '#libs/store';
import type { DeliveredRecord, LogRecord } from '../log.js';

type Entry = [appendedAt: number, key: string, headers: Record<string, string>, value: Uint8Array];

/** Consumers share their thread, and the store's one writer, with requests: a large batch would keep those waiting. */
const READ_BYTES = 256 * 1024;

/** The embedded log's file: each topic's records in one partition, and each group's committed offset. */
export class Journal {
  private readonly root: RootDatabase;
  private readonly records: Database<Entry, [topic: string, offset: number]>;
  private readonly ends: Database<number, string>;
  private readonly commits: Database<Record<string, number>, string>;

  constructor(directory: string) {
    this.root = openEnvironment(directory, 'log');
    this.records = this.root.openDB({ name: 'records' });
    this.ends = this.root.openDB({ name: 'ends' });
    this.commits = this.root.openDB({ name: 'commits' });
  }

  topics(): string[] {
    return [...this.ends.getKeys()];
  }

  /** The offset that the next record will get. */
  end(topic: string): number {
    return this.ends.get(topic) ?? 0;
  }

  committed(topic: string): Map<string, number> {
    return new Map(Object.entries(this.commits.get(topic) ?? {}));
  }

  read(topic: string, from: number, limit: number): DeliveredRecord[] {
    const records: DeliveredRecord[] = [];
    let bytes = 0;
    for (const entry of this.records.getRange({ start: [topic, from], end: [topic, Infinity], limit })) {
      const [appendedAt, key, headers, value] = entry.value;
      records.push({ key, value, headers, partition: 0, offset: entry.key[1], appendedAt });
      if ((bytes += value.length) >= READ_BYTES) break;
    }
    return records;
  }

  /** Runs the writes below atomically, and resolves once they are on disk. */
  transaction<T>(writes: () => T): Promise<T> {
    return this.root.transaction(writes);
  }

  append(topic: string, records: LogRecord[]): void {
    const now = Date.now();
    let offset = this.end(topic);
    for (const { key, headers, value } of records) this.records.putSync([topic, offset++], [now, key, headers, value]);
    this.ends.putSync(topic, offset);
  }

  commit(topic: string, group: string, offset: number): void {
    const committed = this.committed(topic);
    committed.set(group, Math.max(offset, committed.get(group) ?? 0));
    this.commits.putSync(topic, Object.fromEntries(committed));
  }

  deleteBefore(topic: string, offset: number): void {
    for (const key of [...this.records.getKeys({ start: [topic, 0], end: [topic, offset] })]) {
      this.records.removeSync(key);
    }
  }

  close(): Promise<void> {
    return this.root.close();
  }
}
