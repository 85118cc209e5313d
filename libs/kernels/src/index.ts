export * from './matrix.js';
export * from './vmd.js';
