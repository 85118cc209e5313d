import type { EnrolmentRef } from '#libs/contracts';
import type { Store } from '../table.js';
import { Documents } from './documents.js';
import type { ModelSummary } from './enrolments.js';
import { enrolmentKey } from './keys.js';

/** What a training run started from. Both numbers only grow, so they order the runs of a profile. */
export interface TrainingBasis {
  revision: number;
  populationVersion: number;
}

export interface FittedModel extends Omit<ModelSummary, 'version'> {
  population: string;
  recipeVersion: number;
  packed: Uint8Array;
}

export interface StoredModel {
  version: number;
  basis: TrainingBasis;
  /** Null when the run found too few captures or no population. The row stays, to keep older runs out. */
  fitted: FittedModel | null;
}

export function supersedes(run: TrainingBasis, earlier: TrainingBasis | undefined): boolean {
  if (!earlier) return true;
  if (run.revision !== earlier.revision) return run.revision > earlier.revision;
  return run.populationVersion > earlier.populationVersion;
}

/** Keyed like enrolments. */
export class Models extends Documents<StoredModel> {
  constructor(store: Store) {
    super(store.table('models'));
  }

  /** Of two replicas that ran the same training, the first to write wins. Resolves to the model now stored. */
  async publish(enrolment: EnrolmentRef, basis: TrainingBasis, fitted: FittedModel | null): Promise<StoredModel> {
    return this.update(enrolmentKey(enrolment), (current) => {
      if (current && !supersedes(basis, current.basis)) return current;
      return { version: (current?.version ?? 0) + (fitted ? 1 : 0), basis, fitted };
    });
  }
}
