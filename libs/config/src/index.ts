export * from './backends.js';
export * from './config.js';
export * from './environment.js';
export * from './settings.js';
