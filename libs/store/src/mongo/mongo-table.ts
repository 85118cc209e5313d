import type { mongo } from 'mongoose';
import {
  boundsOf,
  StoreUnavailableError,
  type KeyRange,
  type NewRow,
  type Row,
  type Table,
  type TableName,
} from '../table.js';
import { batched } from './batched.js';
import { toDocument, toRow, type RowDocument } from './document.js';
import type { Write } from './writes.js';

type Filter = mongo.Filter<RowDocument>;
type Collection = mongo.Collection<RowDocument>;
export type WithCollection = <R>(use: (collection: Collection) => Promise<R>) => Promise<R>;

export const INDEXES: mongo.IndexDescription[] = [
  { name: 'due', key: { tenant: 1, dueAt: 1, _id: 1 }, partialFilterExpression: { dueAt: { $exists: true } } },
  { name: 'expiry', key: { expiresAt: 1 }, sparse: true, expireAfterSeconds: 0 },
];

const DELETE_CHUNK = 1000;

const expired = (): { $lte: Date } => ({ $lte: new Date() });
const isLive = ({ expiresAt }: RowDocument): boolean => !expiresAt || expiresAt.getTime() > Date.now();

function idsIn(range: KeyRange): Filter {
  const { from, to } = boundsOf(range);
  return { _id: { $gte: from, $lt: to } };
}

/** Every filter names `_id`, so a collection can be range-sharded on it. */
export class MongoTable<T> implements Table<T> {
  private readonly read = batched((keys: string[]) => this.findByKeys(keys));

  constructor(
    private readonly name: TableName,
    private readonly withCollection: WithCollection,
    private readonly write: (writes: Write[]) => Promise<boolean[]>,
  ) {}

  async get(key: string): Promise<Row<T> | undefined> {
    return (await this.getMany([key]))[0];
  }

  async getMany(keys: string[]): Promise<(Row<T> | undefined)[]> {
    const documents = await this.read(keys);
    return documents.map((document) => (document && isLive(document) ? toRow<T>(this.name, document) : undefined));
  }

  list(range: KeyRange, limit: number): Promise<Row<T>[]> {
    return this.find(idsIn(range), { sort: { _id: 1 }, limit });
  }

  due(tenant: string, now: number, limit: number): Promise<Row<T>[]> {
    const filter = { ...idsIn({ prefix: `${tenant}/` }), tenant, dueAt: { $lte: now } };
    return this.find(filter, { hint: 'due', sort: { dueAt: 1, _id: 1 }, limit });
  }

  async insert(rows: NewRow<T>[]): Promise<boolean[]> {
    const inserted = await this.write(
      rows.map((row) => ({ table: this.name, name: 'insertOne', document: toDocument(row) })),
    );
    // An expired row may still hold the key. Where the row is live the filter misses it, and the upsert collides again.
    const overExpired = (row: NewRow<T>): Promise<boolean[]> =>
      this.write([this.replacement(row, { expiresAt: expired() }, { upsert: true })]);
    return Promise.all(rows.map(async (row, i) => inserted[i] || (await overExpired(row))[0]));
  }

  async put(rows: NewRow<T>[]): Promise<void> {
    const lastOfEachKey = [...new Map(rows.map((row) => [row.key, row])).values()];
    const written = await this.write(lastOfEachKey.map((row) => this.replacement(row, {}, { upsert: true })));
    if (!written.every(Boolean))
      throw new StoreUnavailableError(`MongoDB refused a row of ${this.name} as a duplicate`);
  }

  async replace(row: NewRow<T>, stamp: string): Promise<boolean> {
    const condition = { stamp, expiresAt: { $not: expired() } };
    return (await this.write([this.replacement(row, condition, { upsert: false })]))[0];
  }

  async delete(keys: string[]): Promise<void> {
    if (keys.length > 0) await this.withCollection((rows) => rows.deleteMany({ _id: { $in: keys } }));
  }

  async deleteRange(range: KeyRange): Promise<void> {
    const options = { projection: { _id: 1 }, limit: DELETE_CHUNK };
    for (;;) {
      const chunk = await this.withCollection((rows) => rows.find(idsIn(range), options).toArray());
      await this.delete(chunk.map(({ _id }) => _id));
      if (chunk.length < DELETE_CHUNK) return;
    }
  }

  private async find(filter: Filter, options: mongo.FindOptions & { limit: number }): Promise<Row<T>[]> {
    // To MongoDB a limit of 0 means none.
    if (options.limit === 0) return [];
    const live = { ...filter, expiresAt: { $not: expired() } };
    const documents = await this.withCollection((rows) => rows.find(live, { hint: '_id_', ...options }).toArray());
    return documents.map((document) => toRow<T>(this.name, document));
  }

  /** A cursor's first batch is made large enough for all, and an `_id` alone is looked up without a query plan. */
  private async findByKeys(keys: string[]): Promise<(RowDocument | undefined)[]> {
    const filter = { _id: keys.length === 1 ? keys[0] : { $in: keys } };
    const documents = await this.withCollection((rows) => rows.find(filter, { batchSize: keys.length + 1 }).toArray());
    const byKey = new Map(documents.map((document) => [document._id, document]));
    return keys.map((key) => byKey.get(key));
  }

  private replacement(row: NewRow<T>, condition: Filter, { upsert }: { upsert: boolean }): Write {
    const filter = { _id: row.key, ...condition };
    return { table: this.name, name: 'replaceOne', filter, replacement: toDocument(row), upsert, hint: '_id_' };
  }
}
