export * from './recipe.js';
export * from './enrolment.js';
export * from './label-refactoring.js';
export * from './recipes.js';
export * from './scorers.js';
export type { FusedParameters, FusedShared } from './fused/model.js';
export { fusedScorer } from './fused/scorer.js';
export * from './population-check.js';
