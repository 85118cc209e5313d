import {
  contextOf,
  toPerson,
  unpackPopulation,
  type RecipeJob,
  type SharedPopulation,
  type StoredPerson,
} from '#libs/jobs';
import { fitPopulationUnlessWorse, loadRecipe } from '#libs/recipes';
import { pack, type PackedPopulation } from '#libs/store';

export interface PopulationJob extends RecipeJob {
  people: StoredPerson[];
  /** The model to beat. */
  rival?: { population: SharedPopulation; personIds: string[] };
}

export interface PopulationFit {
  parts: PackedPopulation;
  recipeVersion: number;
  equalErrorRate: number | null;
}

/** Resolves to undefined if the new model does worse than its rival on held-out people. */
export default async function fitPopulation(job: PopulationJob): Promise<PopulationFit | undefined> {
  const recipe = await loadRecipe(job.recipe);
  const people = job.people.map((person) => toPerson(recipe, job, person));
  const rival = job.rival && { ...job.rival, population: unpackPopulation(job.rival.population) };
  const fit = await fitPopulationUnlessWorse(recipe, people, rival, contextOf(job));
  if (!fit) return undefined;
  const parts = { shared: pack(fit.population.shared), background: pack(fit.population.background) };
  return { parts, recipeVersion: recipe.version, equalErrorRate: fit.equalErrorRate };
}
