import { randomBytes } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { RecipeName } from '#libs/recipes';
import type { Store } from '../table.js';
import { Documents, listAll } from './documents.js';

/** How long a replica may go on acting on a tenant's or a key's old settings. */
export const SETTINGS_CACHE_MS = 5000;

export const TENANT_NAME = /^[A-Za-z0-9][\w-]{0,39}$/;

export interface Tenant {
  name: string;
  /** The name and a random part, so that a new tenant never inherits what an erased one left in flight. */
  id: string;
  /** Keys the hashes of the tenant's user ids. */
  secret: Uint8Array;
  recipe: RecipeName;
  /** For trials: no lockout and no per-profile rate limit. */
  sandbox: boolean;
  learningPaused: boolean;
  scoringSuspended: boolean;
  createdAt: number;
  erasedAt: number | null;
}

/** Keyed by name. */
export class Tenants extends Documents<Tenant> {
  private readonly cache = new LRUCache<string, Tenant>({ max: 10_000, ttl: SETTINGS_CACHE_MS });

  constructor(store: Store) {
    super(store.table('tenants'));
  }

  /** Creates the tenant, unless one has this name already. */
  async ensure(name: string, settings: Pick<Tenant, 'recipe' | 'sandbox'>): Promise<Tenant> {
    const created: Tenant = {
      name,
      id: `${name}~${randomBytes(4).toString('hex')}`,
      secret: randomBytes(32),
      ...settings,
      learningPaused: false,
      scoringSuspended: false,
      createdAt: Date.now(),
      erasedAt: null,
    };
    return this.update(name, (existing) => existing ?? created);
  }

  /** Finds a tenant that is not erased, through a short-lived cache. */
  async named(name: string): Promise<Tenant | undefined> {
    let tenant = this.cache.get(name);
    if (!tenant) this.cache.set(name, (tenant = await this.get(name)));
    return tenant?.erasedAt === null ? tenant : undefined;
  }

  async withId(id: string): Promise<Tenant | undefined> {
    const tenant = await this.named(id.split('~')[0]);
    return tenant?.id === id ? tenant : undefined;
  }

  async all(): Promise<Tenant[]> {
    return (await listAll(this.table, { prefix: '' })).map(({ value }) => value);
  }

  async set(tenant: Tenant, settings: Partial<Tenant>): Promise<void> {
    await this.amend(tenant.name, (current) => (current.id === tenant.id ? { ...current, ...settings } : undefined));
    this.cache.delete(tenant.name);
  }

  async remove(tenant: Tenant): Promise<void> {
    await this.table.delete([tenant.name]);
  }
}
