import { fusedScorer } from './fused/scorer.js';
import type { RecipeName, Scorer } from './recipe.js';

const SCORERS: Partial<Record<RecipeName, Scorer>> = {
  fused: fusedScorer,
};

export function scorerFor(name: RecipeName): Scorer {
  const scorer = SCORERS[name];
  if (!scorer) throw new Error(`There is no recipe named ${name}`);
  return scorer;
}
