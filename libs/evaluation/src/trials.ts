import { decide, STRICTNESSES, type Recipe, type Strictness } from '#libs/recipes';
import type { DataSet } from '#libs/recordings';
import {
  eachOwner,
  enrol,
  setUp,
  type Enrolled,
  type Experiment,
  type Prepared,
  type ProtocolOptions,
  type Subject,
} from './protocol.js';

/** One request to one owner's model. */
export interface Trial {
  owner: string;
  person: string;
  /** The first of the captures that were fused. */
  probe: Prepared;
  risk: number;
  /** By the model's own thresholds, which were fixed when it was trained. */
  accepted: Record<Strictness, boolean>;
}

export interface Evaluation extends Experiment {
  owners: Enrolled[];
  /** The protocol's: every probe capture of a fold, alone, against every model of that fold. */
  trials: Trial[];
}

/** Scores people's probes against one model, `fused` neighbouring captures at a time. No capture is used twice. */
export function tryProbes({ recipe }: Experiment, owner: Enrolled, people: Subject[], fused = 1): Trial[] {
  const { model, population } = owner;
  return people.flatMap(({ id, probe }) =>
    Array.from({ length: Math.floor(probe.length / fused) }, (_, i): Trial => {
      const captures = probe.slice(i * fused, (i + 1) * fused).map(({ prepared }) => prepared);
      const risk = recipe.score(population.shared, model.parameters, captures);
      if (!(risk >= 0 && risk <= 1)) throw new Error(`The model of ${owner.id} gave ${id} a risk of ${risk}.`);
      const accepted = {} as Record<Strictness, boolean>;
      for (const level of STRICTNESSES) accepted[level] = decide(model, risk, level, fused) === 'owner';
      return { owner: owner.id, person: id, probe: probe[i * fused], risk, accepted };
    }),
  );
}

/** The owner's own probes and every stranger's. */
export function tryEveryone(experiment: Experiment, owner: Enrolled, fused = 1): Trial[] {
  return tryProbes(experiment, owner, [owner, ...owner.strangers], fused);
}

/** Runs the protocol with any recipe. `errorRates(evaluation.trials)` gives the headline figures. */
export async function evaluate(dataSet: DataSet, recipe: Recipe, options?: ProtocolOptions): Promise<Evaluation> {
  const experiment = await setUp(dataSet, recipe, options);
  const owners = await eachOwner(experiment, 'Enrolling', experiment.owners, (owner) =>
    enrol(experiment, owner, owner.enrol),
  );
  const trials = await eachOwner(experiment, 'Scoring', owners, (owner) => tryEveryone(experiment, owner));
  return { ...experiment, owners, trials: trials.flat() };
}
