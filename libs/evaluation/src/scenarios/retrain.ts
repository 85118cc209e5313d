import { trainingSet, type Example } from '#libs/recipes';
import { enrol, toPerson, type Enrolled, type Experiment, type Owner } from '../protocol.js';

export interface Uploads {
  trusted: Example[];
  untrusted: Example[];
}

/** The untrusted captures that label refactoring takes for the owner's. */
export function refactor({ recipe, context }: Experiment, owner: Owner, { trusted, untrusted }: Uploads): Example[] {
  const verdicts = recipe.refactorLabels(owner.population, toPerson(owner.id, trusted), untrusted, context);
  return untrusted.filter((_, i) => verdicts[i]);
}

/** Trains as the services do: on the trusted captures and a capped share of the accepted ones, oldest first. */
export function retrain(
  experiment: Experiment,
  owner: Owner,
  trusted: Example[],
  accepted: Example[],
): Promise<Enrolled> {
  const examples = trainingSet(trusted, accepted).sort((a, b) => a.sitting - b.sitting);
  return enrol(experiment, owner, examples);
}
