import { setTimeout as sleep } from 'node:timers/promises';
import mongoose, { type mongo, type Connection, type ConnectOptions } from 'mongoose';
import { OutageGate } from '../outage-gate.js';
import { Store, StoreUnavailableError, TABLE_NAMES, type Table, type TableName } from '../table.js';
import { batched } from './batched.js';
import type { RowDocument } from './document.js';
import { INDEXES, MongoTable } from './mongo-table.js';
import { writeAll, type Write } from './writes.js';

export interface MongoOptions {
  /** A connection string, with the database's name and any credentials and TLS settings. */
  url: string;
}

const LEAST_MAJOR_VERSION = 8;
const PROBE_TIMEOUT_MS = 3000;
const CLOSE_TIMEOUT_MS = 2000;

const CONNECTION: ConnectOptions = {
  appName: 'motionauth',
  // Majority reads too: a consumer must not skip work on the word of a write that a failover then rolls back.
  writeConcern: { w: 'majority', journal: true, wtimeoutMS: 10_000 },
  readConcern: { level: 'majority' },
  readPreference: 'primary',
  serverSelectionTimeoutMS: 2000,
  connectTimeoutMS: 5000,
  socketTimeoutMS: 30_000,
  ignoreUndefined: true,
  promoteBuffers: true,
};

/** Only the message is kept: the driver's errors carry the documents that they are about. */
const unavailable = ({ message }: Error): Error => new StoreUnavailableError(`MongoDB is unavailable: ${message}`);

/** Connects on first use, so a service starts while MongoDB is down. */
export class MongoStore extends Store {
  private readonly gate = new OutageGate(() => this.probe(), unavailable);
  private readonly write = batched((writes: Write[]) => this.run((database) => writeAll(database, writes)));
  private connection?: Promise<Connection>;

  constructor(private readonly options: MongoOptions) {
    super();
  }

  table<T>(name: TableName): Table<T> {
    // Rows are opaque to the store, so they bypass Mongoose's casting and hydration.
    return new MongoTable<T>(
      name,
      (use) => this.run((database) => use(database.collection<RowDocument>(name))),
      this.write,
    );
  }

  ping(): Promise<void> {
    return this.run(() => this.probe());
  }

  async migrate(): Promise<string[]> {
    const database = await this.database().catch((error: unknown) => Promise.reject(unavailable(error as Error)));
    const { version } = (await database.command({ buildInfo: 1 })) as { version: string };
    if (parseInt(version) < LEAST_MAJOR_VERSION)
      throw new Error(`MongoDB is ${version}, and must be ${LEAST_MAJOR_VERSION}.0 or later`);
    return Promise.all(
      TABLE_NAMES.map(async (name) => {
        const indexes = await database.collection(name).createIndexes(INDEXES);
        return `collection ${name}: indexes ${indexes.join(', ')}`;
      }),
    );
  }

  async close(): Promise<void> {
    this.gate.close();
    const closed = this.connection?.then((connection) => connection.destroy()).catch(() => undefined);
    // The driver says goodbye first, which a silent server would keep waiting.
    await Promise.race([closed, sleep(CLOSE_TIMEOUT_MS, undefined, { ref: false })]);
  }

  private run<T>(use: (database: mongo.Db) => Promise<T>): Promise<T> {
    return this.gate.run(async () => {
      try {
        return await use(await this.database());
      } catch (error) {
        // Not only the driver's own errors: a write to a dying socket fails with the system's.
        throw unavailable(error as Error);
      }
    });
  }

  private async probe(): Promise<void> {
    await (await this.database()).command({ ping: 1 }, { signal: AbortSignal.timeout(PROBE_TIMEOUT_MS) });
  }

  private async database(): Promise<mongo.Db> {
    this.connection ??= this.connect();
    return (await this.connection).db as mongo.Db;
  }

  /** The driver reconnects by itself, but only once it has connected. */
  private async connect(): Promise<Connection> {
    const connection = mongoose.createConnection();
    try {
      return await connection.openUri(this.options.url, CONNECTION);
    } catch (error) {
      await connection.destroy();
      this.connection = undefined;
      throw error;
    }
  }
}
