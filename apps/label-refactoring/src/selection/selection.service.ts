import { Injectable } from '@nestjs/common';
import type { EnrolmentRef } from '#libs/contracts';
import { axesOf } from '#libs/signal';
import {
  Captures,
  enrolmentKey,
  Enrolments,
  isForgotten,
  Members,
  MIN_TRUSTED_CAPTURES,
  populationKey,
  Profiles,
} from '#libs/store';
import { Purger, Selections, type StoredCapture, type Tenant } from '#libs/store';
import { LabellingService } from './labelling.service.js';
import { shortlist } from './shortlist.js';

const idsOf = (captures: StoredCapture[]): string[] => captures.map(({ id }) => id);

/** Decides which of a profile's captures a revision learns from, and deletes those that it has no room for. */
@Injectable()
export class SelectionService {
  constructor(
    private readonly profiles: Profiles,
    private readonly enrolments: Enrolments,
    private readonly captures: Captures,
    private readonly selections: Selections,
    private readonly members: Members,
    private readonly purger: Purger,
    private readonly labelling: LabellingService,
  ) {}

  async select(tenant: Tenant, ref: EnrolmentRef, revision: number): Promise<void> {
    const profile = await this.profiles.current(ref);
    if (!profile) return this.purger.purgeProfile(ref.profile);
    const stored = await this.captures.all(ref);
    const { axes, convention, ...kept } = shortlist(profile, stored);
    const [trusted, untrusted] = [kept.trusted, kept.untrusted].map((some) =>
      some.filter(({ signal }) => axesOf(signal) >= axes),
    );
    const enough = trusted.length >= MIN_TRUSTED_CAPTURES;
    const verdicts = enough ? await this.labelling.judge(tenant, ref, { axes, convention, trusted, untrusted }) : [];
    const accepted = untrusted.filter((_, i) => verdicts[i]);

    const selection = {
      revision,
      forgets: profile.forgets,
      axes,
      convention,
      trusted: idsOf(trusted),
      accepted: idsOf(accepted),
    };
    await this.selections.saveIfNewer(ref, selection);
    const keptIds = new Set(idsOf([...kept.trusted, ...kept.untrusted]));
    await this.captures.delete(
      ref,
      idsOf(stored).filter((id) => !keptIds.has(id)),
    );
    if (enough)
      await this.members.enlist(populationKey(tenant.id, ref.kind, axes), { enrolment: ref, trusted: trusted.length });

    const held = { trusted: trusted.length, untrusted: untrusted.length };
    const forgottenVerified = stored.filter(
      ({ trust, receivedAt }) => trust === 'verified' && isForgotten(profile, receivedAt),
    ).length;
    await this.enrolments.amend(enrolmentKey(ref), (enrolment) =>
      enrolment.wanted === revision
        ? {
            ...enrolment,
            selected: revision,
            axes,
            held,
            verified: enrolment.verified - forgottenVerified,
            setAside: verdicts.length - accepted.length,
          }
        : undefined,
    );
    await this.purger.purgeIfDisowned(ref);
  }
}
