import { spawn, spawnSync, type ChildProcess } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { mongo } from 'mongoose';
import { end, freePort, owned, until } from './servers.js';

const MONGOD = process.env.MOTIONAUTH_TEST_MONGOD ?? 'mongod';

export const mongoMissing = spawnSync(MONGOD, ['--version']).error
  ? 'mongod is not on the PATH and MOTIONAUTH_TEST_MONGOD does not name it'
  : undefined;

export class Mongod {
  private process?: ChildProcess;

  constructor(
    readonly port: number,
    private readonly directory: string,
    private readonly cacheGigabytes: number,
  ) {}

  async start(): Promise<void> {
    mkdirSync(this.directory, { recursive: true });
    const flags = `--bind_ip 127.0.0.1 --port ${this.port} --replSet rs0 --nounixsocket --wiredTigerCacheSizeGB ${this.cacheGigabytes}`;
    this.process = owned(spawn(MONGOD, ['--dbpath', this.directory, ...flags.split(' ')], { stdio: 'ignore' }));
    await until('mongod answers', () => this.command({ ping: 1 }));
  }

  async kill(): Promise<void> {
    if (this.process) await end(this.process);
  }

  /** Like a network that has gone silent: connections stay open, and nothing is answered. */
  freeze(): void {
    this.process?.kill('SIGSTOP');
  }

  thaw(): void {
    this.process?.kill('SIGCONT');
  }

  async command(command: mongo.Document): Promise<mongo.Document> {
    const options = { directConnection: true, serverSelectionTimeoutMS: 1000 };
    const client = new mongo.MongoClient(`mongodb://127.0.0.1:${this.port}`, options);
    return client
      .db('admin')
      .command(command)
      .finally(() => client.close());
  }
}

export interface TestMongo {
  url: string;
  members: Mongod[];
  /** Waits for an election if need be. */
  primary(): Promise<Mongod>;
  close(): Promise<void>;
}

/** A replica set on loopback, with its data in a temporary directory. */
export async function startMongo(size: 1 | 3 = 1, cacheGigabytes = 0.25): Promise<TestMongo> {
  const directory = mkdtempSync(join(tmpdir(), 'motionauth-mongo-'));
  const members: Mongod[] = [];
  for (let i = 0; i < size; i++) members.push(new Mongod(await freePort(), join(directory, String(i)), cacheGigabytes));
  await Promise.all(members.map((member) => member.start()));

  const hosts = members.map(({ port }) => `127.0.0.1:${port}`);
  const settings = { electionTimeoutMillis: 3000, heartbeatIntervalMillis: 500 };
  const config = { _id: 'rs0', members: hosts.map((host, _id) => ({ _id, host })), settings };
  await until('the replica set is initiated', () => members[0].command({ replSetInitiate: config }));

  const ifPrimary = async (member: Mongod) =>
    (await member.command({ hello: 1 })).isWritablePrimary ? member : Promise.reject(new Error('not the primary'));
  const primary = () => until('a primary is elected', () => Promise.any(members.map(ifPrimary)));
  await primary();
  return {
    url: `mongodb://${hosts.join(',')}/motionauth?replicaSet=rs0`,
    members,
    primary,
    async close() {
      await Promise.all(members.map((member) => member.kill()));
      rmSync(directory, { recursive: true });
    },
  };
}
