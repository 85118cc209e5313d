import { contextOf, toExamples, unpackPopulation, type ProfileJob } from '#libs/jobs';
import { loadRecipe } from '#libs/recipes';
import type { StoredCapture } from '#libs/store';

export interface LabellingJob extends ProfileJob {
  untrusted: StoredCapture[];
}

export default async function refactorLabels(job: LabellingJob): Promise<boolean[]> {
  const recipe = await loadRecipe(job.recipe);
  const { captures: trusted, ...owner } = job.owner;
  // Together, so that both kinds share one numbering of sittings.
  const examples = toExamples(recipe, job, [...trusted, ...job.untrusted]);
  const untrusted = examples.splice(trusted.length);
  return recipe.refactorLabels(unpackPopulation(job.population), { ...owner, examples }, untrusted, contextOf(job));
}
