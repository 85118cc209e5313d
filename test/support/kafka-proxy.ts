import { Transform } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import type { TlsOptions } from 'node:tls';
import { startProxy, type Cut, type Proxy } from './proxy.js';

const METADATA = 3;
const FIND_COORDINATOR = 10;
const SYNC_GROUP = 14;

export interface Address {
  host: string;
  port: number;
}

export interface KafkaProxy extends Omit<Proxy, 'port'> {
  brokers: string[];
}

/** Passes each of the protocol's length-prefixed frames through `edit`. */
function frames(edit: (body: Buffer) => Buffer | Promise<Buffer>): Transform {
  let held = Buffer.alloc(0);
  return new Transform({
    async transform(chunk: Buffer, _, done) {
      held = Buffer.concat([held, chunk]);
      while (held.length >= 4 && held.length >= 4 + held.readInt32BE()) {
        const end = 4 + held.readInt32BE();
        const body = await edit(held.subarray(4, end));
        this.push(Buffer.concat([int32(body.length), body]));
        held = held.subarray(end);
      }
      done();
    },
  });
}

function int32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeInt32BE(value);
  return bytes;
}

const onWire = ({ host, port }: Address) =>
  Buffer.concat([int32(host.length).subarray(2), Buffer.from(host), int32(port)]).toString('latin1');

/**
 * A proxy for each plaintext broker. Brokers tell clients where to connect, so their addresses are rewritten in replies.
 * `leaderSyncDelayMs` is for the mock cluster, which fails a follower whose SyncGroup arrives after the leader's.
 */
export async function startKafkaProxy(
  brokers: Address[],
  { leaderSyncDelayMs = 0, tls }: { leaderSyncDelayMs?: number; tls?: TlsOptions },
): Promise<KafkaProxy> {
  const filters = () => {
    const namingBrokers = new Set<number>();
    const requests = frames(async (body) => {
      const api = body.readInt16BE();
      if (api === METADATA || api === FIND_COORDINATOR) namingBrokers.add(body.readInt32BE(4));
      // A follower's request ends with an empty list of assignments, a leader's with an assignment and no user data.
      if (api === SYNC_GROUP && body.readInt32BE(body.length - 8) < 0x10000) await sleep(leaderSyncDelayMs);
      return body;
    });
    const responses = frames((body) => {
      if (!namingBrokers.delete(body.readInt32BE())) return body;
      const rewrite = (text: string, broker: Address, i: number) =>
        text.replaceAll(onWire(broker), () => onWire({ host: '127.0.0.1', port: proxies[i].port }));
      return Buffer.from(brokers.reduce(rewrite, body.toString('latin1')), 'latin1');
    });
    return { requests, responses };
  };
  const proxies = await Promise.all(brokers.map(({ host, port }) => startProxy(host, port, { filters, tls })));
  return {
    brokers: proxies.map(({ port }) => `127.0.0.1:${port}`),
    cut: (how?: Cut) => proxies.forEach((proxy) => proxy.cut(how)),
    restore: () => proxies.forEach((proxy) => proxy.restore()),
    close: async () => void (await Promise.all(proxies.map((proxy) => proxy.close()))),
  };
}
