import { LRUCache } from 'lru-cache';
import { MINUTE } from '#libs/contracts';
import type { Metrics } from './metrics.js';

/** Also the longest that an erased person's model stays in a replica's memory. */
const LIFETIME = 10 * MINUTE;

export interface Sized<T> {
  value: T;
  bytes: number;
}

/** Bounded by bytes and by age. Its keys name immutable things, so an entry can be unused but never wrong. */
export class ModelCache<T> {
  private readonly entries: LRUCache<string, Sized<T>>;
  private readonly loading = new Map<string, Promise<Sized<T>>>();

  constructor(
    private readonly name: string,
    maxBytes: number,
    private readonly metrics: Metrics,
  ) {
    // Capped, so that a model larger than the whole cache is still kept rather than loaded for every request.
    const sizeCalculation = ({ bytes }: Sized<T>): number => Math.min(bytes, maxBytes);
    this.entries = new LRUCache({ maxSize: maxBytes, sizeCalculation, ttl: LIFETIME, ttlAutopurge: true });
  }

  /** Concurrent misses share one load. */
  async get(key: string, load: () => Promise<Sized<T>>): Promise<T> {
    const cached = this.entries.get(key);
    this.metrics.cacheLookups.inc({ cache: this.name, result: cached ? 'hit' : 'miss' });
    if (cached) return cached.value;
    const loading = this.loading.get(key) ?? load().finally(() => this.loading.delete(key));
    this.loading.set(key, loading);
    const loaded = await loading;
    this.entries.set(key, loaded);
    return loaded.value;
  }

  /** Whether there was such an entry. */
  drop(key: string): boolean {
    return this.entries.delete(key);
  }
}
