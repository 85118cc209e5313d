export * from './device/index.js';
export * from './offline/index.js';
export * from './platforms/browser.js';
export * from './platforms/expo.js';
export * from './server/index.js';
