import { EmbeddedStore } from './embedded/embedded-store.js';
import type { MongoOptions } from './mongo/mongo-store.js';
import type { Store } from './table.js';

export type StoreOptions = { driver: 'embedded'; directory: string } | ({ driver: 'mongodb' } & MongoOptions);

/** Does not wait for a server. Mongoose is loaded only where it is used. */
export async function openStore(options: StoreOptions): Promise<Store> {
  if (options.driver === 'embedded') return new EmbeddedStore(options.directory);
  const { MongoStore } = await import('./mongo/mongo-store.js');
  return new MongoStore(options);
}
