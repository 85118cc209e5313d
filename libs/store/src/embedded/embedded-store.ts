import type { RootDatabase } from 'lmdb';
import { Store, TABLE_NAMES, type Table, type TableName } from '../table.js';
import { EmbeddedTable } from './embedded-table.js';
import { openEnvironment } from './environment.js';

const SWEEP_INTERVAL_MS = 60_000;

/** The store of a single machine. Several processes may have the same directory open. */
export class EmbeddedStore extends Store {
  private readonly root: RootDatabase;
  private readonly tables: Map<TableName, EmbeddedTable<unknown>>;
  private readonly timer: NodeJS.Timeout;
  private sweeping = Promise.resolve();

  constructor(directory: string) {
    super();
    this.root = openEnvironment(directory, 'store');
    this.tables = this.root.transactionSync(
      () => new Map(TABLE_NAMES.map((name) => [name, new EmbeddedTable(this.root, name)])),
    );
    this.timer = setInterval(() => {
      // Expired rows already read as absent, so a sweep that fails can wait for the next.
      this.sweeping = this.sweeping.then(() => this.deleteExpired()).catch(() => undefined);
    }, SWEEP_INTERVAL_MS).unref();
  }

  table<T>(name: TableName): Table<T> {
    return this.tables.get(name) as Table<T>;
  }

  async deleteExpired(): Promise<void> {
    for (const table of this.tables.values()) await table.deleteExpired();
  }

  async ping(): Promise<void> {
    await this.table('tenants').get('ping');
  }

  migrate(): Promise<string[]> {
    return Promise.resolve([]);
  }

  async close(): Promise<void> {
    clearInterval(this.timer);
    await this.sweeping;
    await this.root.close();
  }
}
