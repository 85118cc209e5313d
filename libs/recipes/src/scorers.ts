import { fewShotScorer } from './few-shot/scorer.js';
import { fusedScorer } from './fused/scorer.js';
import { hybridScorer } from './hybrid/scorer.js';
import type { RecipeName, Scorer } from './recipe.js';

const SCORERS: Partial<Record<RecipeName, Scorer>> = {
  fused: fusedScorer,
  hybrid: hybridScorer,
  'few-shot': fewShotScorer,
};

export function scorerFor(name: RecipeName): Scorer {
  const scorer = SCORERS[name];
  if (!scorer) throw new Error(`There is no recipe named ${name}`);
  return scorer;
}
