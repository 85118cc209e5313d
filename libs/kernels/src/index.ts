export * from './compact.js';
export * from './matrix.js';
export * from './product.js';
export * from './vmd.js';
export * from './convolution.js';
