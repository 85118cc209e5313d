import type { Recipe, RecipeName } from './recipe.js';

const LOADERS: Partial<Record<RecipeName, () => Promise<Recipe>>> = {
  fused: async () => (await import('./fused/recipe.js')).fused,
  hybrid: async () => (await import('./hybrid/recipe.js')).hybrid,
  'few-shot': async () => (await import('./few-shot/recipe.js')).fewShot,
};

/** Imports on demand, so that only a process that trains networks loads TensorFlow.js. */
export async function loadRecipe(name: RecipeName): Promise<Recipe> {
  const load = LOADERS[name];
  if (!load) throw new Error(`There is no recipe named ${name}`);
  return load();
}
