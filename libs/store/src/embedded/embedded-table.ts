import { randomUUID } from 'node:crypto';
import type { Database, RangeIterable, RootDatabase } from 'lmdb';
import { Packr } from 'msgpackr';
import { assertKnownFormat, boundsOf, STORE_FORMAT } from '../table.js';
import type { KeyRange, NewRow, Row, Table, TableName } from '../table.js';

/** The value stays packed, so that a write can check a stamp or move an index entry without decoding it. */
type Entry = [format: number, stamp: string, dueAt: number | null, expiresAt: number | null, value: Uint8Array];
type TimeIndex = Database<null, [time: number, key: string]>;
type Keys = RangeIterable<string>;

/** Rows deleted in one transaction: other writers wait for it. */
const DELETE_CHUNK = 1000;

const values = new Packr({ useRecords: false, variableMapSize: true, copyBuffers: true, skipValues: [undefined] });

function toEntry({ value, dueAt, expiresAt }: NewRow<unknown>): Entry {
  return [STORE_FORMAT, randomUUID(), dueAt ?? null, expiresAt ?? null, values.pack(value)];
}

function unlessExpired(entry: Entry | undefined): Entry | undefined {
  return (entry?.[3] ?? Infinity) > Date.now() ? entry : undefined;
}

export class EmbeddedTable<T> implements Table<T> {
  private readonly rows: Database<Entry, string>;
  private readonly byDue: TimeIndex;
  private readonly byExpiry: TimeIndex;

  constructor(
    root: RootDatabase,
    private readonly name: TableName,
  ) {
    this.rows = root.openDB({ name });
    this.byDue = root.openDB({ name: `${name}.due` });
    this.byExpiry = root.openDB({ name: `${name}.expiry` });
  }

  get(key: string): Promise<Row<T> | undefined> {
    return Promise.resolve().then(() => this.read(key));
  }

  getMany(keys: string[]): Promise<(Row<T> | undefined)[]> {
    return Promise.resolve().then(() => keys.map((key) => this.read(key)));
  }

  list(range: KeyRange, limit: number): Promise<Row<T>[]> {
    return Promise.resolve().then(() => this.readSome(this.keysIn(range), limit));
  }

  due(prefix: string, now: number, limit: number): Promise<Row<T>[]> {
    const keys = keysUpTo(this.byDue, now).filter((key) => key.startsWith(prefix));
    return Promise.resolve().then(() => this.readSome(keys, limit));
  }

  async insert(rows: NewRow<T>[]): Promise<boolean[]> {
    return this.writeIf(rows, (stored) => stored === undefined);
  }

  async put(rows: NewRow<T>[]): Promise<void> {
    await this.writeIf(rows, () => true);
  }

  async replace(row: NewRow<T>, stamp: string): Promise<boolean> {
    const [written] = await this.writeIf([row], (stored) => stored?.[1] === stamp);
    return written;
  }

  async delete(keys: string[]): Promise<void> {
    if (keys.length > 0) await this.rows.transaction(() => keys.forEach((key) => this.remove(key)));
  }

  deleteRange(range: KeyRange): Promise<void> {
    return this.removeAll(() => this.keysIn(range));
  }

  deleteExpired(): Promise<void> {
    return this.removeAll(() => keysUpTo(this.byExpiry, Date.now()));
  }

  private keysIn(range: KeyRange): Keys {
    const { from, to } = boundsOf(range);
    return this.rows.getKeys({ start: from, end: to });
  }

  private read(key: string): Row<T> | undefined {
    const entry = unlessExpired(this.rows.get(key));
    if (!entry) return undefined;
    const [format, stamp, dueAt, expiresAt, packed] = entry;
    assertKnownFormat(this.name, format);
    // Bytes are copied in the class of their source, and callers expect no Buffer.
    const value = values.unpack(new Uint8Array(packed.buffer, packed.byteOffset, packed.length)) as T;
    return { key, value, stamp, ...(dueAt !== null && { dueAt }), ...(expiresAt !== null && { expiresAt }) };
  }

  private readSome(keys: Iterable<string>, limit: number): Row<T>[] {
    const rows: Row<T>[] = [];
    for (const key of keys) {
      if (rows.length >= limit) break;
      const row = this.read(key);
      if (row) rows.push(row);
    }
    return rows;
  }

  private async writeIf(rows: NewRow<T>[], allowed: (stored: Entry | undefined) => boolean): Promise<boolean[]> {
    if (rows.length === 0) return [];
    const entries = rows.map(toEntry);
    return this.rows.transaction(() =>
      rows.map(({ key, dueAt, expiresAt }, i) => {
        const stored = this.rows.get(key);
        if (!allowed(unlessExpired(stored))) return false;
        if (stored) this.unindex(key, stored);
        this.rows.putSync(key, entries[i]);
        if (dueAt !== undefined) this.byDue.putSync([dueAt, key], null);
        if (expiresAt !== undefined) this.byExpiry.putSync([expiresAt, key], null);
        return true;
      }),
    );
  }

  private async removeAll(find: () => Keys): Promise<void> {
    while ([...find().slice(0, 1)].length > 0) {
      await this.rows.transaction(() => [...find().slice(0, DELETE_CHUNK)].forEach((key) => this.remove(key)));
    }
  }

  private remove(key: string): void {
    const stored = this.rows.get(key);
    if (!stored) return;
    this.unindex(key, stored);
    this.rows.removeSync(key);
  }

  private unindex(key: string, [, , dueAt, expiresAt]: Entry): void {
    if (dueAt !== null) this.byDue.removeSync([dueAt, key]);
    if (expiresAt !== null) this.byExpiry.removeSync([expiresAt, key]);
  }
}

function keysUpTo(index: TimeIndex, time: number): Keys {
  return index.getKeys({ end: [time, boundsOf({ prefix: '' }).to] }).map(([, key]) => key);
}
