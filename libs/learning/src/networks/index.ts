export * from './inference.js';
export * from './layers.js';
export type * from './network.js';
export * from './train.js';
