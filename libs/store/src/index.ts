export * from './table.js';
export { EmbeddedStore } from './embedded/embedded-store.js';
export { openEnvironment } from './embedded/environment.js';
