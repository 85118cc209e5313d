import type { Cluster } from 'kafkajs';
import type { Positions } from '../log.js';
import { Client } from './client.js';
import { extentsOf, FETCH_WAIT_MS, fetchFrom, partitionsOf } from './partitions.js';
import { Reader } from './reader.js';

/** Follows every partition from its end. It joins no group, so replicas leave none behind on the broker. */
export class LiveReader extends Reader {
  private positions?: Positions;

  protected async session(signal: AbortSignal): Promise<void> {
    const { topic, maxBatch } = this.subscription;
    const client = new Client(this.options);
    const destroy = (): void => client.destroy();
    signal.addEventListener('abort', destroy);
    try {
      const cluster = client.cluster();
      await cluster.connect();
      const positions = await this.locate(cluster);
      while (!signal.aborted) {
        if ((await partitionsOf(cluster, topic)).length > positions.size) await this.locate(cluster);
        for (const records of await fetchFrom(cluster, topic, positions, { maxWaitTime: FETCH_WAIT_MS })) {
          for (let i = 0; i < records.length; i += maxBatch) await this.deliver(records.slice(i, i + maxBatch));
          const { partition, offset } = records[records.length - 1];
          positions.set(partition, offset + 1);
        }
        this.polled();
      }
    } finally {
      signal.removeEventListener('abort', destroy);
      destroy();
    }
  }

  /** The first time, the ends. After an outage, where it left off, as far as that is still retained. */
  private async locate(cluster: Cluster): Promise<Positions> {
    const extents = await extentsOf(cluster, this.subscription.topic);
    this.positions ??= new Map(extents.map(({ partition, end }) => [partition, end]));
    for (const { partition, start, end } of extents) {
      const position = this.positions.get(partition) ?? start;
      if (position < start) this.subscription.onOffsetsLost?.(start - position);
      this.positions.set(partition, Math.min(end, Math.max(start, position)));
    }
    return this.positions;
  }
}
