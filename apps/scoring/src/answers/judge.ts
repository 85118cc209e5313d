import { Injectable } from '@nestjs/common';
import type { Answer, Reason } from '#libs/contracts';
import { decide, scorerFor } from '#libs/recipes';
import { axesOf, withAxes } from '#libs/signal';
import { isLocked, Profiles, Standings, STRICT_POPULATION_USERS } from '#libs/store';
import type { Enrolment, Profile, Tenant } from '#libs/store';
import { ModelProvider, type ScoringModel } from '../models/model-provider.js';
import type { Attempt } from './attempt.js';

export type Verdict = Pick<Answer, 'risk' | 'decision' | 'reasons' | 'modelVersion'>;

export function inconclusive(reasons: Reason[], modelVersion: number | null = null): Verdict {
  return { risk: null, decision: 'inconclusive', reasons, modelVersion };
}

function whyUnsuited(model: ScoringModel, { usable, strictness }: Attempt): Reason[] {
  const reasons: Reason[] = [];
  if (usable.some(({ signal }) => axesOf(signal) < model.axes)) reasons.push('missing-sensor');
  if (strictness === 'strict' && model.users < STRICT_POPULATION_USERS) reasons.push('strict-needs-more-users');
  return reasons;
}

function measure(tenant: Tenant, { model, shared, axes, version }: ScoringModel, attempt: Attempt): Verdict {
  const scorer = scorerFor(tenant.recipe);
  const prepared = attempt.usable.map(({ signal }) => scorer.prepare(withAxes(signal, axes), attempt.kind));
  const risk = scorer.score(shared, model.parameters, prepared);
  if (!(risk >= 0 && risk <= 1)) throw new Error(`The ${tenant.recipe} recipe gave a risk outside 0 to 1`);
  return {
    risk,
    decision: decide(model, risk, attempt.strictness, prepared.length),
    reasons: [],
    modelVersion: version,
  };
}

/** Decides on captures that the profile has not seen before. */
@Injectable()
export class Judge {
  constructor(
    private readonly profiles: Profiles,
    private readonly standings: Standings,
    private readonly models: ModelProvider,
  ) {}

  async judge(tenant: Tenant, profile: Profile, enrolment: Enrolment, attempt: Attempt): Promise<Verdict> {
    const reasons = [...attempt.obstacles];
    if (tenant.scoringSuspended) return inconclusive(['scoring-suspended', ...reasons]);
    if (isLocked(profile)) reasons.push('locked');
    const model = await this.models.find(tenant, profile, attempt.kind, enrolment);
    if (!model) return inconclusive([...reasons, (await this.standings.of(profile, attempt.kind)).waitingFor]);
    reasons.push(...whyUnsuited(model, attempt));
    if (reasons.length > 0) return inconclusive(reasons, model.version);
    const verdict = measure(tenant, model, attempt);
    return tenant.sandbox || (await this.tally(profile, verdict)) ? verdict : inconclusive(['locked'], model.version);
  }

  /**
   * Counts the verdict toward the lock, unless the profile is locked already. An `owner` verdict writes too, and so
   * queues with the others: sending many tries at once gains nothing.
   */
  private async tally(profile: Profile, { decision }: Verdict): Promise<boolean> {
    const tallied = await this.profiles.change(profile, (current) =>
      isLocked(current) ? undefined : { rejectionsInARow: decision === 'owner' ? 0 : current.rejectionsInARow + 1 },
    );
    return tallied !== undefined;
  }
}
