import { Injectable } from '@nestjs/common';
import { BUNDLE_FORMAT, DAY, Problem, type ModelBundle } from '#libs/contracts';
import type { ProfileCaller } from '#libs/runtime';
import type { CaptureKind } from '#libs/signal';
import { enrolmentKey, Enrolments, isLocked, keyedHash, NEW_ENROLMENT, Profiles, refOf } from '#libs/store';
import { STRICT_POPULATION_USERS } from '#libs/store';
import { ModelProvider } from '../models/model-provider.js';

/** How often a phone downloads an unchanged model, only to have a later expiry. */
const RENEWAL = 3 * DAY;

function refuse(cause: string): never {
  throw new Problem('model-not-available', cause);
}

/** The end of the next period, so that during this one every replica signs the same bytes, under one ETag. */
const expiry = (): number => (Math.floor(Date.now() / RENEWAL) + 2) * RENEWAL;

@Injectable()
export class BundlesService {
  constructor(
    private readonly profiles: Profiles,
    private readonly enrolments: Enrolments,
    private readonly models: ModelProvider,
  ) {}

  async find(
    { tenant, path, phone }: ProfileCaller,
    kind: CaptureKind,
  ): Promise<{ bundle: ModelBundle; etag: string }> {
    if (tenant.recipe !== 'fused') refuse(`Only the recipe "fused" scores offline, and this is "${tenant.recipe}".`);
    if (tenant.scoringSuspended) refuse('Scoring is suspended for this tenant.');
    const profile = phone?.profile ?? (await this.profiles.find(path.key));
    if (!profile) refuse('Nothing has been uploaded for this user and device.');
    if (isLocked(profile)) refuse('The profile is locked until a verified capture or confirming feedback arrives.');
    const enrolment = (await this.enrolments.get(enrolmentKey(refOf(profile, kind)))) ?? NEW_ENROLMENT;
    const found = await this.models.find(tenant, profile, kind, enrolment);
    if (!found) refuse(`The profile has no model for "${kind}" captures yet. Its status tells why.`);

    const { thresholds } = found.model;
    const strict = found.users < STRICT_POPULATION_USERS ? [] : thresholds.strict;
    const terms = {
      format: BUNDLE_FORMAT,
      tenant: tenant.name,
      userId: path.userId,
      deviceId: path.deviceId,
      generation: profile.generation,
      kind,
      expiresAt: expiry(),
      modelVersion: found.version,
      recipeVersion: found.recipeVersion,
      axes: found.axes,
    } as const;
    return {
      bundle: { ...terms, shared: found.shared, model: { ...found.model, thresholds: { ...thresholds, strict } } },
      etag: `"${keyedHash(tenant.secret, 'bundle', JSON.stringify([terms, strict]))}"`,
    };
  }
}
