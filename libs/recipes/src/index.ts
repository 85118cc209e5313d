export * from './recipe.js';
export * from './enrolment.js';
export * from './label-refactoring.js';
