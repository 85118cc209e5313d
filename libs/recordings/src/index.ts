export * from './data-set.js';
export * from './recording-error.js';
export * from './convert/convert.js';
export type { PublicSetName } from './convert/public-sets.js';
export * from './recording.js';
