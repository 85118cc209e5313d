/** What a table can hold: both stores give it back unchanged. */
export type Storable = null | boolean | number | string | Uint8Array | Storable[] | { [field: string]: Storable };

export interface NewRow<T> {
  /** Printable ASCII, under 400 characters. Rows are ordered by it, and MongoDB collections can be range-sharded on it. */
  key: string;
  value: T;
  /** Epoch milliseconds from which `due` lists the row. */
  dueAt?: number;
  /** Epoch milliseconds from which the row reads as absent. It is deleted soon after. */
  expiresAt?: number;
}

export interface Row<T> extends NewRow<T> {
  /** Changes with every write. */
  stamp: string;
}

/** The keys that start with `prefix` and, where given, lie strictly between `after` and `before`. */
export interface KeyRange {
  prefix: string;
  after?: string;
  before?: string;
}

/**
 * An ordered collection of documents. A write is durable when its promise resolves, and every later read sees it.
 * Each call rejects with `StoreUnavailableError` in an outage, and with `NewerFormatError` on a later release's row.
 */
export interface Table<T> {
  get(key: string): Promise<Row<T> | undefined>;
  /** In the order of `keys`. */
  getMany(keys: string[]): Promise<(Row<T> | undefined)[]>;
  /** In key order. */
  list(range: KeyRange, limit: number): Promise<Row<T>[]>;
  /** A tenant's rows whose `dueAt` is at most `now`, longest due first. Other tenants' backlogs do not slow it. */
  due(tenant: string, now: number, limit: number): Promise<Row<T>[]>;
  /** Writes the rows whose keys are free, and tells for each whether it was written. */
  insert(rows: NewRow<T>[]): Promise<boolean[]>;
  /** Writes the rows whatever their keys hold. */
  put(rows: NewRow<T>[]): Promise<void>;
  /** Writes the row only if the stored one still has this stamp. */
  replace(row: NewRow<T>, stamp: string): Promise<boolean>;
  delete(keys: string[]): Promise<void>;
  deleteRange(range: KeyRange): Promise<void>;
}

export const TABLE_NAMES = [
  'tenants',
  'apiKeys',
  'tokens',
  'audit',
  'profiles',
  'enrolments',
  'receipts',
  'captures',
  'selections',
  'scores',
  'models',
  'metrics',
  'populations',
  'members',
  'populationModels',
] as const;
export type TableName = (typeof TABLE_NAMES)[number];

/** The one interface that MongoDB and the embedded store both implement. */
export abstract class Store {
  abstract table<T>(name: TableName): Table<T>;
  /** Rejects when the store cannot serve requests. */
  abstract ping(): Promise<void>;
  /** Creates what the tables need, and describes each step. Safe to repeat. */
  abstract migrate(): Promise<string[]>;
  abstract close(): Promise<void>;
}

/** Written into every row. */
export const STORE_FORMAT = 1;

export class StoreUnavailableError extends Error {}

/** Data from a later release: this replica must try later, not call it invalid. */
export class NewerFormatError extends Error {}

export function assertKnownFormat(table: TableName, format: number): void {
  if (format > STORE_FORMAT) {
    throw new NewerFormatError(`A row of ${table} has format ${format}; this release knows up to ${STORE_FORMAT}`);
  }
}

/** Keys are paths from the tenant down. */
export const tenantOf = (key: string): string => key.split('/', 1)[0];

/** Sorts after every ASCII key that starts with `prefix`. */
const endOf = (prefix: string): string => `${prefix}\x80`;

/** The range as `from <= key < to`. No key holds a control character, so `after + '\x1f'` is next after `after`. */
export function boundsOf({ prefix, after, before }: KeyRange): { from: string; to: string } {
  return {
    from: after !== undefined && after >= prefix ? `${after}\x1f` : prefix,
    to: before !== undefined && before < endOf(prefix) ? before : endOf(prefix),
  };
}
