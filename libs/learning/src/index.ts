export * from './random.js';
export * from './calibration/calibrate.js';
export * from './calibration/rates.js';
export * from './svm/kernel.js';
export * from './svm/smo.js';
export * from './svm/svm.js';
