export type { AdvisoryAnswer, OfflineReason } from './advise.js';
export { OfflineScorer } from './offline-scorer.js';
export { BundleError } from './open-bundle.js';
