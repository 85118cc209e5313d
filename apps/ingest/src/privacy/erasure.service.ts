import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { Problem, SECOND } from '#libs/contracts';
import { Background, type Caller, type ProfileCaller, type UserCaller } from '#libs/runtime';
import { AuditLog, Profiles, Purger, SECOND_PURGE_DELAY, secondPurgeAt, Tenants } from '#libs/store';
import type { Tenant, Tombstone } from '#libs/store';

const PURGES_PER_SWEEP = 100;

/**
 * Erasure first disowns the data with one write, and then deletes it. A sweep deletes again a little later,
 * which catches writes that were under way and finishes an erasure that a crash cut short.
 */
@Injectable()
export class ErasureService implements OnApplicationBootstrap {
  constructor(
    private readonly tenants: Tenants,
    private readonly profiles: Profiles,
    private readonly purger: Purger,
    private readonly audit: AuditLog,
    private readonly background: Background,
  ) {}

  onApplicationBootstrap(): void {
    this.background.repeat('finish erasures', 2 * SECOND, () => this.sweep());
  }

  async eraseDevice({ tenant, key, path }: ProfileCaller): Promise<void> {
    await this.audit.record(tenant.id, 'device.erased', key.id, path.key);
    await this.erase(path.key);
  }

  async eraseUser({ tenant, key, userKey }: UserCaller): Promise<void> {
    await this.audit.record(tenant.id, 'user.erased', key.id, userKey);
    for await (const profile of this.profiles.within(userKey)) await this.erase(profile.key);
  }

  /** Leaves the deleting to the sweep, since a large tenant takes longer than a request may. */
  async eraseTenant({ tenant, key }: Caller, confirm: string): Promise<void> {
    if (confirm !== tenant.name) {
      throw new Problem('invalid-field', "confirm: must be the name of the key's tenant", { field: 'confirm' });
    }
    await this.audit.record(tenant.id, 'tenant.erased', key.id, tenant.id);
    await this.tenants.set(tenant, { erasedAt: Date.now() });
  }

  private async erase(key: string): Promise<void> {
    await this.profiles.amend(key, (profile): Tombstone | undefined =>
      profile.erased ? undefined : { erased: true, generation: profile.generation + 1, purgeAt: secondPurgeAt() },
    );
    await this.purger.purgeProfile(key);
  }

  private async sweep(): Promise<boolean> {
    let busy = false;
    for (const tenant of await this.tenants.all()) {
      if (tenant.erasedAt !== null) await this.finishTenant(tenant, tenant.erasedAt);
      const due = await this.profiles.due(tenant.id, PURGES_PER_SWEEP);
      for (const key of due) await this.finishProfile(key);
      busy ||= due.length === PURGES_PER_SWEEP;
    }
    return busy;
  }

  private async finishProfile(key: string): Promise<void> {
    const startedAt = Date.now();
    await this.purger.purgeProfile(key);
    await this.profiles.amend(key, (profile) =>
      (profile.purgeAt ?? Infinity) <= startedAt ? { ...profile, purgeAt: null } : undefined,
    );
  }

  private async finishTenant(tenant: Tenant, erasedAt: number): Promise<void> {
    const settled = Date.now() > erasedAt + SECOND_PURGE_DELAY;
    await this.purger.purgeTenant(tenant.id);
    if (settled) await this.tenants.remove(tenant);
  }
}
