import { mongo } from 'mongoose';
import { boundsOf, type KeyRange, type NewRow, type Row, type Table, type TableName } from '../table.js';
import { toDocument, toRow, type RowDocument } from './document.js';

type Filter = mongo.Filter<RowDocument>;
type Collection = mongo.Collection<RowDocument>;
export type WithCollection = <R>(use: (collection: Collection) => Promise<R>) => Promise<R>;

export const INDEXES: mongo.IndexDescription[] = [
  { name: 'due', key: { dueAt: 1, _id: 1 }, partialFilterExpression: { dueAt: { $exists: true } } },
  { name: 'expiry', key: { expiresAt: 1 }, sparse: true, expireAfterSeconds: 0 },
];

const DUPLICATE_KEY = 11000;
const DELETE_CHUNK = 1000;

const expired = (): { $lte: Date } => ({ $lte: new Date() });

function idsIn(range: KeyRange): Filter {
  const { from, to } = boundsOf(range);
  return { _id: { $gte: from, $lt: to } };
}

/** Every filter names `_id`, so a collection can be range-sharded on it. */
export class MongoTable<T> implements Table<T> {
  constructor(
    private readonly name: TableName,
    private readonly withCollection: WithCollection,
  ) {}

  async get(key: string): Promise<Row<T> | undefined> {
    return (await this.find({ _id: key }, { limit: 1, singleBatch: true })).at(0);
  }

  async getMany(keys: string[]): Promise<(Row<T> | undefined)[]> {
    const rows = await this.find({ _id: { $in: keys } }, { limit: keys.length });
    const byKey = new Map(rows.map((row) => [row.key, row]));
    return keys.map((key) => byKey.get(key));
  }

  list(range: KeyRange, limit: number): Promise<Row<T>[]> {
    return this.find(idsIn(range), { sort: { _id: 1 }, limit });
  }

  due(prefix: string, now: number, limit: number): Promise<Row<T>[]> {
    const filter = { ...idsIn({ prefix }), dueAt: { $lte: now } };
    return this.find(filter, { hint: 'due', sort: { dueAt: 1, _id: 1 }, limit });
  }

  async insert(rows: NewRow<T>[]): Promise<boolean[]> {
    // Where the row is live the filter misses it, and the upsert collides with its key.
    const taken = await this.upsert(rows, { expiresAt: expired() }, { ordered: false });
    return rows.map((_, index) => !taken.has(index));
  }

  async put(rows: NewRow<T>[]): Promise<void> {
    await this.upsert(rows, {}, { ordered: true });
  }

  async replace(row: NewRow<T>, stamp: string): Promise<boolean> {
    const filter = { _id: row.key, stamp, expiresAt: { $not: expired() } };
    const result = await this.withCollection((rows) => rows.replaceOne(filter, toDocument(row), { hint: '_id_' }));
    return result.matchedCount === 1;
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

  /** Returns the indexes of the rows that collided with a stored one. Only unordered writes may. */
  private async upsert(rows: NewRow<T>[], condition: Filter, options: { ordered: boolean }): Promise<Set<number>> {
    if (rows.length === 0) return new Set();
    const writes = rows.map((row) => ({
      replaceOne: { filter: { _id: row.key, ...condition }, replacement: toDocument(row), upsert: true, hint: '_id_' },
    }));
    return this.withCollection(async (collection) => {
      try {
        await collection.bulkWrite(writes, options);
        return new Set();
      } catch (error) {
        if (options.ordered || !(error instanceof mongo.MongoBulkWriteError)) throw error;
        const { result } = error;
        const collisions = result.getWriteErrors().filter(({ code }) => code === DUPLICATE_KEY);
        const accountedFor = result.upsertedCount + result.matchedCount + collisions.length;
        if (accountedFor < rows.length || error.code !== DUPLICATE_KEY || result.getWriteConcernError()) throw error;
        return new Set(collisions.map(({ index }) => index));
      }
    });
  }
}
