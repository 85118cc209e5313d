export * from './classifier.js';
export * from './decision-tree.js';
export * from './logistic-regression.js';
export * from './moments.js';
export * from './naive-bayes.js';
