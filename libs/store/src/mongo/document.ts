import { randomUUID } from 'node:crypto';
import { assertKnownFormat, STORE_FORMAT, tenantOf, type NewRow, type Row, type TableName } from '../table.js';

/** A row as MongoDB holds it. The value is plain BSON, so that it can be read in a shell. */
export interface RowDocument {
  _id: string;
  format: number;
  stamp: string;
  value: unknown;
  dueAt?: number;
  /** Set with `dueAt`, for its index. */
  tenant?: string;
  /** A date, as the TTL index requires. */
  expiresAt?: Date;
}

export function toDocument({ key, value, dueAt, expiresAt }: NewRow<unknown>): RowDocument {
  const expiry = expiresAt === undefined ? undefined : new Date(expiresAt);
  const tenant = dueAt === undefined ? undefined : tenantOf(key);
  return { _id: key, format: STORE_FORMAT, stamp: randomUUID(), value, dueAt, tenant, expiresAt: expiry };
}

export function toRow<T>(table: TableName, { _id, format, stamp, value, dueAt, expiresAt }: RowDocument): Row<T> {
  assertKnownFormat(table, format);
  return {
    key: _id,
    value: withOwnBytes(value) as T,
    stamp,
    ...(dueAt !== undefined && { dueAt }),
    ...(expiresAt && { expiresAt: expiresAt.getTime() }),
  };
}

/** The driver's Buffers are unaligned views of a whole reply. */
function withOwnBytes(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (value instanceof Uint8Array) return new Uint8Array(value);
  if (Array.isArray(value)) return value.map(withOwnBytes);
  return Object.fromEntries(Object.entries(value).map(([field, inner]) => [field, withOwnBytes(inner)]));
}
