import { SECOND, type EnrolmentRef } from '#libs/contracts';
import { TABLE_NAMES, tenantOf, type Store, type TableName } from '../table.js';
import { generationKey, under } from './keys.js';
import { Members } from './members.js';
import { populationsOf } from './populations.js';
import { Profiles } from './profiles.js';

const TABLES_BY_GENERATION: TableName[] = [
  'tokens',
  'enrolments',
  'receipts',
  'captures',
  'selections',
  'models',
  'metrics',
];

/** Longer than any write that was under way, and than any replica's cache of a tenant. */
export const SECOND_PURGE_DELAY = 30 * SECOND;

export const secondPurgeAt = (): number => Date.now() + SECOND_PURGE_DELAY;

/** Deletes what reset and erasure have disowned. Every step can be repeated. */
export class Purger {
  private readonly profiles: Profiles;
  private readonly members: Members;

  constructor(private readonly store: Store) {
    this.profiles = new Profiles(store);
    this.members = new Members(store);
  }

  /** Deletes all that the profile's earlier generations left. */
  async purgeProfile(key: string): Promise<void> {
    const profile = await this.profiles.get(key);
    // With no tombstone, the whole tenant is gone, and any generation's rows are strays.
    const generation = profile?.generation ?? Infinity;
    const lineage = profile?.erased === false ? profile.lineage : generation;
    const deleteBefore = (table: TableName, kept: number): Promise<void> =>
      this.store.table(table).deleteRange({ ...under(key), before: generationKey(key, kept) });
    await Promise.all([
      ...TABLES_BY_GENERATION.map((table) => deleteBefore(table, generation)),
      deleteBefore('scores', lineage),
      ...populationsOf(tenantOf(key)).map(async (population) => {
        await this.members.withdraw(population, key, generation);
        if (lineage > 0) await this.members.expel(population, key, lineage);
      }),
    ]);
  }

  /** For writers to call last: a reset or an erasure may have come between their check and their writes. */
  async purgeIfDisowned(...written: EnrolmentRef[]): Promise<void> {
    const current = new Set(await this.profiles.onlyCurrent(written));
    for (const ref of written) if (!current.has(ref)) await this.purgeProfile(ref.profile);
  }

  async purgeTenant(tenant: string): Promise<void> {
    for (const table of TABLE_NAMES) {
      if (table !== 'audit' && table !== 'tenants') await this.store.table(table).deleteRange(under(tenant));
    }
  }
}
