import { MINUTE, type EnrolmentRef, type Reason } from '#libs/contracts';
import type { CaptureKind } from '#libs/signal';
import { tenantOf, type Store } from '../table.js';
import { capturesNeeded, Enrolments, NEW_ENROLMENT, type Enrolment, type ModelSummary } from './enrolments.js';
import { enrolmentKey, populationKey } from './keys.js';
import { currentVersion, findVersion, type PopulationState } from './population-state.js';
import { Populations } from './populations.js';
import { refOf, type Profile } from './profiles.js';

export interface Standing {
  ref: EnrolmentRef;
  enrolment: Enrolment;
  /** Only if it may answer: nothing in it is forgotten, and its population model still exists. */
  model: ModelSummary | undefined;
  /** Why there is no model, if there is none. */
  waitingFor: Reason;
  trainingPending: boolean;
}

/** Whether due work would still change the enrolment's model. A retraining planned for next week is not due. */
function isTrainingPending(enrolment: Enrolment, population: PopulationState | undefined): boolean {
  const { wanted, trained, retrain, model } = enrolment;
  if (wanted > trained || (retrain !== null && retrain.at < Date.now() + MINUTE)) return true;
  if (!population || capturesNeeded(enrolment) > 0) return false;
  const beingFitted = population.review !== null || population.leaseUntil > Date.now();
  return beingFitted || currentVersion(population)?.version !== model?.populationVersion;
}

/** Where a profile stands, from its own state and its population's. */
export class Standings {
  private readonly enrolments: Enrolments;
  private readonly populations: Populations;

  constructor(store: Store) {
    this.enrolments = new Enrolments(store);
    this.populations = new Populations(store);
  }

  async of(profile: Profile, kind: CaptureKind): Promise<Standing> {
    const ref = refOf(profile, kind);
    const enrolment = (await this.enrolments.get(enrolmentKey(ref))) ?? NEW_ENROLMENT;
    const { axes } = enrolment;
    const population =
      axes === null ? undefined : await this.populations.get(populationKey(tenantOf(profile.key), kind, axes));
    const model = enrolment.model?.forgets === profile.forgets ? enrolment.model : undefined;
    const trainingPending = isTrainingPending(enrolment, population);
    const waitingForModel = trainingPending ? 'training' : 'population-too-small';
    return {
      ref,
      enrolment,
      model: model && findVersion(population, model.populationVersion) && model,
      waitingFor: capturesNeeded(enrolment) > 0 ? 'enrolling' : waitingForModel,
      trainingPending,
    };
  }
}
