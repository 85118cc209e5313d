import type { Recipe, RecipeName } from './recipe.js';

const LOADERS: Record<RecipeName, () => Promise<Recipe>> = {
  fused: async () => (await import('./fused/recipe.js')).fused,
  hybrid: async () => (await import('./hybrid/recipe.js')).hybrid,
  'few-shot': async () => (await import('./few-shot/recipe.js')).fewShot,
};

/** Imports on demand, so that only a process that trains networks loads TensorFlow.js. */
export function loadRecipe(name: RecipeName): Promise<Recipe> {
  return LOADERS[name]();
}
