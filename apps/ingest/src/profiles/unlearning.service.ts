import { Injectable } from '@nestjs/common';
import type { ProfileCaller } from '#libs/runtime';
import { CAPTURE_KINDS } from '#libs/signal';
import { AuditLog, cleanSlate, enrolmentKey, Enrolments, Profiles, Purger, refOf, secondPurgeAt } from '#libs/store';
import type { Period, Profile } from '#libs/store';

const MAX_PERIODS = 100;

/** Stays bounded by merging the two oldest, which can only forget more. */
function withPeriod(periods: Period[], added: Period): Period[] {
  if (periods.length < MAX_PERIODS) return [...periods, added];
  const [first, second, ...rest] = periods;
  return [{ from: Math.min(first.from, second.from), to: Math.max(first.to, second.to) }, ...rest, added];
}

/** Takes back what a profile has learnt. The old model stops answering before either call resolves. */
@Injectable()
export class UnlearningService {
  constructor(
    private readonly profiles: Profiles,
    private readonly enrolments: Enrolments,
    private readonly purger: Purger,
    private readonly audit: AuditLog,
  ) {}

  async reset({ tenant, key, path }: ProfileCaller): Promise<void> {
    const profile = await this.profiles.require(path.key);
    await this.audit.record(tenant.id, 'profile.reset', key.id, path.key);
    const generation = profile.generation + 1;
    await this.profiles.change(profile, () => ({ ...cleanSlate(), generation, purgeAt: secondPurgeAt() }));
    await this.purger.purgeProfile(path.key);
  }

  async forgetSince({ tenant, key, path }: ProfileCaller, from: number): Promise<void> {
    const profile = await this.profiles.require(path.key);
    await this.audit.record(tenant.id, 'profile.forgot', key.id, path.key);
    await this.forget(profile, { from, to: Date.now() });
  }

  /** Label refactoring deletes the period's captures when it next selects, and refuses those still in flight. */
  async forget(profile: Profile, period: Period): Promise<void> {
    await this.profiles.change(profile, ({ forgotten, forgets, firstVerifiedAt }) => ({
      forgotten: withPeriod(forgotten, period),
      forgets: forgets + 1,
      firstVerifiedAt: (firstVerifiedAt ?? 0) >= period.from ? null : firstVerifiedAt,
    }));
    const now = Date.now();
    for (const kind of CAPTURE_KINDS) {
      const key = enrolmentKey(refOf(profile, kind));
      await this.enrolments.amend(key, (enrolment) => ({ ...enrolment, retrain: { at: now, since: now } }));
    }
  }
}
