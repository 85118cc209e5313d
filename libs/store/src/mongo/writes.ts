import { mongo } from 'mongoose';
import type { TableName } from '../table.js';
import type { RowDocument } from './document.js';

export type Write = { table: TableName } & (
  | Omit<mongo.ClientInsertOneModel<RowDocument>, 'namespace'>
  | Omit<mongo.ClientReplaceOneModel<RowDocument>, 'namespace'>
);

const DUPLICATE_KEY = 11000;

function onlyCollided(error: unknown): error is mongo.MongoClientBulkWriteError {
  if (!(error instanceof mongo.MongoClientBulkWriteError) || error.cause) return false;
  const { writeErrors, writeConcernErrors } = error;
  return writeConcernErrors.length === 0 && [...writeErrors.values()].every(({ code }) => code === DUPLICATE_KEY);
}

/**
 * Makes writes to any tables in one command and in no set order, and tells for each whether it took effect.
 * Only the client's `bulkWrite`, which came with MongoDB 8.0, says which replacements found their row.
 */
export async function writeAll({ client, databaseName }: mongo.Db, writes: Write[]): Promise<boolean[]> {
  const models = writes.map(({ table, ...write }) => ({ ...write, namespace: `${databaseName}.${table}` }));
  const result = await client
    .bulkWrite<Record<string, RowDocument>>(models, { ordered: false, verboseResults: true })
    .catch((error: unknown) => {
      if (onlyCollided(error)) return error.partialResult;
      throw error;
    });
  return writes.map((_, i) => {
    const update = result?.updateResults?.get(i);
    return update ? update.didUpsert || update.matchedCount === 1 : result?.insertResults?.has(i) === true;
  });
}
