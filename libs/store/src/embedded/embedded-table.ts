import { randomUUID } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Database, RangeIterable, RootDatabase } from 'lmdb';
import { Packr } from 'msgpackr';
import { assertKnownFormat, boundsOf, STORE_FORMAT, tenantOf } from '../table.js';
import type { KeyRange, NewRow, Row, Table, TableName } from '../table.js';

/** The value stays packed, so that a write can check a stamp or move an index entry without decoding it. */
type Entry = [format: number, stamp: string, dueAt: number | null, expiresAt: number | null, value: Uint8Array];
type Keys = RangeIterable<string>;

/** Rows deleted in one transaction: other writers wait for it. */
const DELETE_CHUNK = 1000;
/** Reads are synchronous, so a long one lets requests through after this many rows. */
const READ_CHUNK = 16;

const AFTER_ALL_KEYS = boundsOf({ prefix: '' }).to;

const values = new Packr({ useRecords: false, variableMapSize: true, copyBuffers: true, skipValues: [undefined] });

function toEntry({ value, dueAt, expiresAt }: NewRow<unknown>): Entry {
  return [STORE_FORMAT, randomUUID(), dueAt ?? null, expiresAt ?? null, values.pack(value)];
}

function unlessExpired(entry: Entry | undefined): Entry | undefined {
  return (entry?.[3] ?? Infinity) > Date.now() ? entry : undefined;
}

export class EmbeddedTable<T> implements Table<T> {
  private readonly rows: Database<Entry, string>;
  private readonly byDue: Database<null, [tenant: string, time: number, key: string]>;
  private readonly byExpiry: Database<null, [time: number, key: string]>;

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

  async getMany(keys: string[]): Promise<(Row<T> | undefined)[]> {
    const rows = [];
    for (const key of keys) if (rows.push(this.read(key)) % READ_CHUNK === 0) await nextTurn();
    return rows;
  }

  async list(range: KeyRange, limit: number): Promise<Row<T>[]> {
    return this.readSome(this.keysIn(range), limit);
  }

  async due(tenant: string, now: number, limit: number): Promise<Row<T>[]> {
    const keys = this.byDue.getKeys({ start: [tenant], end: [tenant, now, AFTER_ALL_KEYS] }).map(([, , key]) => key);
    return this.readSome(keys, limit);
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
    return this.removeAll(() => this.byExpiry.getKeys({ end: [Date.now(), AFTER_ALL_KEYS] }).map(([, key]) => key));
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

  private async readSome(keys: Iterable<string>, limit: number): Promise<Row<T>[]> {
    const rows: Row<T>[] = [];
    for (const key of keys) {
      if (rows.length >= limit) break;
      const row = this.read(key);
      if (row && rows.push(row) % READ_CHUNK === 0) await nextTurn();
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
        if (dueAt !== undefined) this.byDue.putSync([tenantOf(key), dueAt, key], null);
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
    if (dueAt !== null) this.byDue.removeSync([tenantOf(key), dueAt, key]);
    if (expiresAt !== null) this.byExpiry.removeSync([expiresAt, key]);
  }
}
