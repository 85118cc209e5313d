import { Client } from './client.js';
import type { KafkaOptions } from './options.js';

interface Connected {
  connect(): Promise<void>;
}

/** A producer or a cluster that connects on first use, and is replaced when it fails. */
export class Link<Peer extends Connected> {
  private current?: { client: Client; peer: Promise<Peer> };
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
    this.current?.client.destroy();
  }

  private async attempt<T>(use: (peer: Peer) => Promise<T>): Promise<T> {
    if (this.closed) throw new Error('the log is closed');
    const current = (this.current ??= this.open());
    try {
      return await use(await current.peer);
    } catch (error) {
      current.client.destroy();
      if (this.current === current) this.current = undefined;
      throw error;
    }
  }

  private open(): { client: Client; peer: Promise<Peer> } {
    const client = new Client(this.options, this.requestTimeout);
    const peer = this.create(client);
    return { client, peer: peer.connect().then(() => peer) };
  }
}
