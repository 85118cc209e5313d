import type { EnrolmentRef } from '#libs/contracts';
import type { Store, Table } from '../table.js';
import { enrolmentKey, enrolmentRefOf, personOf, under } from './keys.js';
import { NEW_POPULATION, withReview, type PopulationState } from './population-state.js';
import { Populations } from './populations.js';

/** A population is fitted to at most this many users, which keeps its cost flat however many there are. */
export const SAMPLED_USERS = 200;

/** Leaves room for users with several devices. */
const SAMPLED_ROWS = 2 * SAMPLED_USERS;

export interface Member {
  enrolment: EnrolmentRef;
  trusted: number;
}

const keyOf = (population: string, profile: string): string => population + profile.slice(profile.indexOf('/'));

const isSampled = ({ sampleEnd }: PopulationState, member: string): boolean => member <= (sampleEnd ?? member);

/** The profiles that have enough trusted captures to stand for other people. Keyed by population/user/device. */
export class Members {
  private readonly table: Table<{ enrolment: string; trusted: number }>;
  private readonly populations: Populations;

  constructor(store: Store) {
    this.table = store.table('members');
    this.populations = new Populations(store);
  }

  async enlist(population: string, { enrolment, trusted }: Member): Promise<void> {
    const key = keyOf(population, enrolment.profile);
    await this.table.put([{ key, value: { enrolment: enrolmentKey(enrolment), trusted } }]);
    await this.populations.update(population, (state = NEW_POPULATION) =>
      isSampled(state, key) ? withReview(state) : undefined,
    );
  }

  /** Takes out a profile's membership, unless it belongs to this generation or a later one. */
  async withdraw(population: string, profile: string, beforeGeneration: number): Promise<void> {
    const row = await this.table.get(keyOf(population, profile));
    if (row && enrolmentRefOf(row.value.enrolment).generation < beforeGeneration) await this.table.delete([row.key]);
  }

  /** Condemns every model that the profile's erased generations went into. */
  async expel(population: string, profile: string, beforeGeneration: number): Promise<void> {
    const isErased = (source: EnrolmentRef): boolean =>
      source.profile === profile && source.generation < beforeGeneration;
    await this.populations.amend(population, (state) => {
      const holders = state.versions.filter(
        ({ sources, condemned }) => !condemned && sources.map(enrolmentRefOf).some(isErased),
      );
      if (holders.length === 0) return undefined;
      const versions = state.versions.map((version) =>
        holders.includes(version) ? { ...version, condemned: true } : version,
      );
      // A finished rollout wakes the sweeper, which deletes the condemned versions that are no longer in use.
      return withReview({ ...state, versions, rollout: state.rollout ?? { cursors: {}, checkAt: Date.now() } });
    });
  }

  /** User hashes are uniformly random, so the first users in key order are a fair and stable sample. One device each. */
  async sample(population: string): Promise<{ members: Member[]; end: string | null }> {
    const rows = await this.table.list(under(population), SAMPLED_ROWS);
    const byUser = new Map<string, Member>();
    for (const { key, value } of rows) {
      const member = { enrolment: enrolmentRefOf(value.enrolment), trusted: value.trusted };
      const user = personOf(member.enrolment.profile);
      if (member.trusted > (byUser.get(user)?.trusted ?? 0)) byUser.set(user, member);
      if (byUser.size === SAMPLED_USERS) return { members: [...byUser.values()], end: key };
    }
    return { members: [...byUser.values()], end: rows.at(SAMPLED_ROWS - 1)?.key ?? null };
  }
}
