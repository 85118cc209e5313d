import { fewShotScorer } from './few-shot/scorer.js';
import { fusedScorer } from './fused/scorer.js';
import { hybridScorer } from './hybrid/scorer.js';
import type { RecipeName, Scorer } from './recipe.js';

const SCORERS: Record<RecipeName, Scorer> = {
  fused: fusedScorer,
  hybrid: hybridScorer,
  'few-shot': fewShotScorer,
};

export function scorerFor(name: RecipeName): Scorer {
  return SCORERS[name];
}
