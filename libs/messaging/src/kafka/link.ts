import { Client } from './client.js';
import type { KafkaOptions } from './options.js';

interface Connection<Peer> {
  client: Client;
  peer: Promise<Peer>;
  calls: number;
}

/** A producer or a cluster that connects on first use, and is replaced when it fails. */
export class Link<Peer extends { connect(): Promise<void> }> {
  private readonly connections = new Set<Connection<Peer>>();
  private current?: Connection<Peer>;
  private closed = false;

  constructor(
    private readonly options: KafkaOptions,
    private readonly create: (client: Client) => Peer,
    private readonly requestTimeout?: number,
  ) {}

  /** A connection that has merely gone stale costs a second try, not a failure. */
  run<T>(use: (peer: Peer) => Promise<T>): Promise<T> {
    return this.current ? this.attempt(use).catch(() => this.attempt(use)) : this.attempt(use);
  }

  close(): void {
    this.closed = true;
    for (const { client } of this.connections) client.destroy();
  }

  private async attempt<T>(use: (peer: Peer) => Promise<T>): Promise<T> {
    if (this.closed) throw new Error('the log is closed');
    const connection = (this.current ??= this.connect());
    connection.calls++;
    try {
      return await use(await connection.peer);
    } catch (error) {
      if (this.current === connection) this.current = undefined;
      throw error;
    } finally {
      // One topic's failure must not cut off the calls for others.
      if (--connection.calls === 0 && this.current !== connection) {
        connection.client.destroy();
        this.connections.delete(connection);
      }
    }
  }

  private connect(): Connection<Peer> {
    const client = new Client(this.options, this.requestTimeout);
    const peer = this.create(client);
    const connection = { client, peer: peer.connect().then(() => peer), calls: 0 };
    this.connections.add(connection);
    return connection;
  }
}
