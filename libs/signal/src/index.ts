export * from './signal.js';
export * from './statistics.js';
