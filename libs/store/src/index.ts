export * from './table.js';
export { EmbeddedStore } from './embedded/embedded-store.js';
export { openEnvironment } from './embedded/environment.js';
export type { MongoOptions } from './mongo/mongo-store.js';
export * from './open-store.js';
export * from './outage-gate.js';
export * from './repositories/index.js';
