import { StoreUnavailableError, type KeyRange, type NewRow, type Row, type Table } from '../table.js';

const MAX_CONFLICTS = 100;

/** The earliest of the times that are set. */
export function earliest(...times: (number | null | undefined)[]): number | undefined {
  const set = times.filter((time) => typeof time === 'number');
  return set.length > 0 ? Math.min(...set) : undefined;
}

/** Every row in a range, a page at a time. */
export async function* scan<T>(table: Table<T>, range: KeyRange, pageSize = 100): AsyncGenerator<Row<T>> {
  for (let after = range.after; ;) {
    const page = await table.list({ ...range, after }, pageSize);
    yield* page;
    if (page.length < pageSize) return;
    after = page[pageSize - 1].key;
  }
}

export async function listAll<T>(table: Table<T>, range: KeyRange): Promise<Row<T>[]> {
  const rows = [];
  for await (const row of scan(table, range, 500)) rows.push(row);
  return rows;
}

/** Documents that change by compare-and-swap, so that replicas need neither locks nor transactions. */
export class Documents<T> {
  constructor(
    protected readonly table: Table<T>,
    private readonly timing: (value: T) => Pick<NewRow<T>, 'dueAt' | 'expiresAt'> = () => ({}),
  ) {}

  async get(key: string): Promise<T | undefined> {
    return (await this.table.get(key))?.value;
  }

  /**
   * Writes what `change` makes of the document, calling it again if another writer came first.
   * Resolves to the written document, or to undefined when `change` returned nothing and so declined to write.
   * Given the row as it was `read`, the first try starts from it and so saves a round trip.
   */
  async update<Changed extends T | undefined>(
    key: string,
    change: (current: T | undefined) => Changed | Promise<Changed>,
    read?: Row<T>,
  ): Promise<Changed> {
    for (let conflicts = 0; conflicts < MAX_CONFLICTS; conflicts++) {
      const current = read && conflicts === 0 ? read : await this.table.get(key);
      const value = await change(current?.value);
      if (value === undefined) return value;
      const row = { key, value, ...this.timing(value) };
      const written = current ? await this.table.replace(row, current.stamp) : (await this.table.insert([row]))[0];
      if (written) return value;
    }
    throw new StoreUnavailableError('Too many writers are changing one document.');
  }

  /** Like `update`, for a document that must not be created if it is gone. */
  amend(key: string, change: (current: T) => T | undefined): Promise<T | undefined> {
    return this.update(key, (current) => (current === undefined ? undefined : change(current)));
  }

  /** The keys of a tenant's documents whose time has come. */
  async due(tenant: string, limit: number): Promise<string[]> {
    return (await this.table.due(tenant, Date.now(), limit)).map(({ key }) => key);
  }
}
