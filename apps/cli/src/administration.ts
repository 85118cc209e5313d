import { embedded, mongoOptions } from '#libs/config';
import type { AuditAction } from '#libs/contracts';
import { AuditLog, openStore, Tenants, type Store, type Tenant } from '#libs/store';
import { chosenDirectory } from './options.js';

export interface TenantOptions {
  tenant: string;
  data?: string;
}

/** Works on the store directly, whether or not the services are running. */
export async function withStore<T>(data: string | undefined, work: (store: Store) => Promise<T>): Promise<T> {
  const directory = chosenDirectory(data, 'MOTIONAUTH_MONGODB_URL');
  const store = await openStore(directory === undefined ? mongoOptions(process.env) : embedded(directory).store);
  try {
    return await work(store);
  } finally {
    await store.close();
  }
}

export function withTenant<T>(options: TenantOptions, work: (store: Store, tenant: Tenant) => Promise<T>): Promise<T> {
  return withStore(options.data, async (store) => {
    const tenant = await new Tenants(store).named(options.tenant);
    if (!tenant) throw new Error(`There is no tenant named ${JSON.stringify(options.tenant)}.`);
    return work(store, tenant);
  });
}

export function audit(store: Store, tenant: Tenant, action: AuditAction, subject = tenant.id): Promise<void> {
  return new AuditLog(store).record(tenant.id, action, 'operator', subject);
}
