import { contextOf, toPerson, type RecipeJob, type StoredPerson } from '#libs/jobs';
import { loadRecipe } from '#libs/recipes';
import { pack, type PackedPopulation } from '#libs/store';

export interface PopulationJob extends RecipeJob {
  people: StoredPerson[];
}

export interface PopulationFit {
  parts: PackedPopulation;
  recipeVersion: number;
  equalErrorRate: number | null;
}

export default async function fitPopulation(job: PopulationJob): Promise<PopulationFit | undefined> {
  const recipe = await loadRecipe(job.recipe);
  const people = job.people.map((person) => toPerson(recipe, job, person));
  const { shared, background } = await recipe.fitPopulation(people, contextOf(job));
  return {
    parts: { shared: pack(shared), background: pack(background) },
    recipeVersion: recipe.version,
    equalErrorRate: null,
  };
}
