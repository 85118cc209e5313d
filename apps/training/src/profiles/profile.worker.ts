import { contextOf, toPerson, unpackPopulation, type ProfileJob } from '#libs/jobs';
import { loadRecipe, type Validation } from '#libs/recipes';
import { pack } from '#libs/store';

export interface ProfileFit {
  packed: Uint8Array;
  validation: Validation;
}

export default async function fitProfile(job: ProfileJob): Promise<ProfileFit> {
  const recipe = await loadRecipe(job.recipe);
  const model = await recipe.fitProfile(
    unpackPopulation(job.population),
    toPerson(recipe, job, job.owner),
    contextOf(job),
  );
  return { packed: pack(model), validation: model.validation };
}
