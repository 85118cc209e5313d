export * from './data-set.js';
export * from './recording-error.js';
