import { randomInt } from 'node:crypto';
import { createRequire } from 'node:module';
import { connect, isIP, type Socket } from 'node:net';
import { connect as connectTls } from 'node:tls';
import kafkajs, { type Cluster, type ISocketFactory, type Kafka, type SASLOptions } from 'kafkajs';
import type { KafkaOptions } from './options.js';

interface RequestQueue {
  pending: unknown[];
  scheduleCheckPendingRequests: (this: RequestQueue) => void;
}

// KafkaJS 2.2.4 re-arms this timer with a negative delay when nothing is pending, so each connection spins at 1 kHz.
const requestQueue = (createRequire(import.meta.url)('kafkajs/src/network/requestQueue') as { prototype: RequestQueue })
  .prototype;
const { scheduleCheckPendingRequests } = requestQueue;
requestQueue.scheduleCheckPendingRequests = function () {
  if (this.pending.length > 0) scheduleCheckPendingRequests.call(this);
};

/**
 * A KafkaJS client that can be thrown away at once. Its own disconnect waits for requests that an outage never
 * answers, and its state after a failure is unreliable, so whoever sees it fail destroys it and makes another.
 */
export class Client {
  readonly kafka: Kafka;
  private readonly sockets = new Set<Socket>();
  private destroyed = false;

  constructor({ brokers, clientId = 'motionauth', tls, sasl }: KafkaOptions, requestTimeout = 10_000) {
    const first = randomInt(brokers.length);
    this.kafka = new kafkajs.Kafka({
      brokers: [...brokers.slice(first), ...brokers.slice(0, first)],
      clientId,
      ssl: tls,
      sasl: sasl as SASLOptions | undefined,
      requestTimeout,
      connectionTimeout: 3000,
      // Enough to try each seed broker.
      retry: { retries: brokers.length, initialRetryTime: 50, maxRetryTime: 200 },
      socketFactory: this.openSocket,
      // Failures reach the caller as errors. KafkaJS's own lines can quote payloads.
      logLevel: kafkajs.logLevel.NOTHING,
    });
  }

  /** Reads without joining a group. KafkaJS hands its cluster only to partition assigners. */
  cluster(): Cluster {
    const clusters: Cluster[] = [];
    this.kafka.consumer({
      groupId: 'never-joined',
      allowAutoTopicCreation: false,
      partitionAssigners: [
        (context) => {
          clusters.push(context.cluster);
          return kafkajs.PartitionAssigners.roundRobin(context);
        },
      ],
    });
    return clusters[0];
  }

  destroy(): void {
    this.destroyed = true;
    for (const socket of this.sockets) socket.destroy(new Error('the client was closed'));
  }

  private readonly openSocket: ISocketFactory = ({ host, port, ssl, onConnect }) => {
    if (this.destroyed) throw new Error('the client was closed');
    const socket = (ssl as typeof ssl | null)
      ? connectTls({ host, port, servername: isIP(host) ? undefined : host, ...ssl }, onConnect)
      : connect({ host, port }, onConnect);
    this.sockets.add(socket);
    socket.once('close', () => this.sockets.delete(socket));
    return socket.setKeepAlive(true, 60_000).setNoDelay();
  };
}
