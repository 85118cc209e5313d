import { CAPTURE_KINDS } from '#libs/signal';
import type { Store } from '../table.js';
import { Documents, earliest } from './documents.js';
import { populationKey } from './keys.js';
import {
  currentVersion,
  nextRequestAt,
  POPULATION_LIFETIME,
  previousVersion,
  withCurrent,
  type PopulationState,
} from './population-state.js';

export function populationsOf(tenant: string): string[] {
  return CAPTURE_KINDS.flatMap((kind) => [populationKey(tenant, kind, 3), populationKey(tenant, kind, 6)]);
}

function nextWorkAt(state: PopulationState): number | undefined {
  const retirements = state.versions.map(({ supersededAt }) => supersededAt && supersededAt + POPULATION_LIFETIME);
  return earliest(nextRequestAt(state), state.rollout?.checkAt, ...retirements);
}

/** Keyed by tenant/kind/axes. */
export class Populations extends Documents<PopulationState> {
  constructor(store: Store) {
    super(store.table('populations'), (state) => ({ dueAt: nextWorkAt(state) }));
  }

  /** Rolls the previous model out again, under a new version. Resolves to false if none is kept. */
  async rollBack(key: string): Promise<boolean> {
    const rolledBack = await this.amend(key, (state) => {
      const [bad, previous] = [currentVersion(state), previousVersion(state)];
      if (!previous) return undefined;
      const versions = state.versions.map((version) =>
        version === bad || version === previous ? { ...version, condemned: true } : version,
      );
      const counter = state.counter + 1;
      return withCurrent({ ...state, versions, leaseUntil: 0 }, counter, {
        ...previous,
        version: counter,
        supersededAt: null,
      });
    });
    return rolledBack !== undefined;
  }
}
