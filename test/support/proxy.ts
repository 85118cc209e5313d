import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';
import type { Duplex } from 'node:stream';
import { createServer as createTlsServer, type TlsOptions } from 'node:tls';

/** `refuse` is a server that has died. `silence` is a network that has: nothing is answered, and nothing is closed. */
export type Cut = 'refuse' | 'silence';

export interface Proxy {
  port: number;
  cut(how?: Cut): void;
  restore(): void;
  close(): Promise<void>;
}

export interface ProxyOptions {
  /** The stages that one connection's bytes go through, each way. */
  filters?: () => { requests: Duplex; responses: Duplex };
  /** Clients then speak TLS to the proxy. */
  tls?: TlsOptions;
}

/** A TCP proxy on loopback whose connections can be cut. */
export async function startProxy(host: string, port: number, { filters, tls }: ProxyOptions = {}): Promise<Proxy> {
  const sockets = new Set<Socket>();
  let state: Cut | undefined;
  const track = (socket: Socket) => {
    sockets.add(socket.setNoDelay());
    return socket.on('error', () => undefined).on('close', () => sockets.delete(socket));
  };
  const dropAll = () => sockets.forEach((socket) => socket.destroy());

  const accept = (client: Socket) => {
    track(client);
    if (state === 'refuse') client.resetAndDestroy();
    if (state) return;
    const upstream = track(connect(port, host));
    const stages = filters?.();
    (stages ? client.pipe(stages.requests) : client).pipe(upstream);
    (stages ? upstream.pipe(stages.responses) : upstream).pipe(client);
    client.on('close', () => upstream.destroy());
    upstream.on('close', () => state !== 'silence' && client.destroy());
  };
  const server = (tls ? createTlsServer(tls, accept) : createServer(accept)).listen(0, '127.0.0.1');
  await once(server, 'listening');

  return {
    port: (server.address() as AddressInfo).port,
    cut(how = 'refuse') {
      state = how;
      if (how === 'refuse') dropAll();
      else sockets.forEach((socket) => socket.unpipe());
    },
    restore() {
      if (state) dropAll();
      state = undefined;
    },
    async close() {
      dropAll();
      await once(server.close(), 'close');
    },
  };
}
