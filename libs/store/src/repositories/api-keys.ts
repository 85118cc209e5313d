import { LRUCache } from 'lru-cache';
import type { Scope } from '#libs/contracts';
import type { Store } from '../table.js';
import { newCredential } from './credentials.js';
import { Documents, listAll } from './documents.js';
import { under } from './keys.js';
import { SETTINGS_CACHE_MS, type Tenant } from './tenants.js';

export interface ApiKey {
  /** The start of the hash: safe to show and to log. */
  id: string;
  hash: string;
  scopes: Scope[];
  createdAt: number;
  /** Set by rotation and revocation. */
  validUntil: number | null;
}

/** Keyed by tenant/hash. */
export class ApiKeys extends Documents<ApiKey> {
  private readonly cache = new LRUCache<string, ApiKey>({ max: 10_000, ttl: SETTINGS_CACHE_MS });

  constructor(store: Store) {
    super(store.table('apiKeys'));
  }

  async create(tenant: Tenant, scopes: Scope[]): Promise<{ key: ApiKey; text: string }> {
    const { text, hash } = newCredential('key', tenant.name);
    const key: ApiKey = { id: hash.slice(0, 12), hash, scopes, createdAt: Date.now(), validUntil: null };
    await this.table.put([{ key: `${tenant.id}/${hash}`, value: key }]);
    return { key, text };
  }

  async findValid(tenant: Tenant, hash: string): Promise<ApiKey | undefined> {
    const path = `${tenant.id}/${hash}`;
    let key = this.cache.get(path);
    if (!key) this.cache.set(path, (key = await this.get(path)));
    return key && Date.now() < (key.validUntil ?? Infinity) ? key : undefined;
  }

  async of(tenant: Tenant): Promise<ApiKey[]> {
    const keys = (await listAll(this.table, under(tenant.id))).map(({ value }) => value);
    return keys.sort((a, b) => a.createdAt - b.createdAt);
  }

  /** Never lengthens a key's life. */
  async endAt(tenant: Tenant, key: ApiKey, time: number): Promise<void> {
    await this.amend(`${tenant.id}/${key.hash}`, (current) => ({
      ...current,
      validUntil: Math.min(time, current.validUntil ?? Infinity),
    }));
  }
}
