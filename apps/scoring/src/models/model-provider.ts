import { Injectable } from '@nestjs/common';
import { Config } from '#libs/config';
import type { EnrolmentRef, PublishedModel } from '#libs/contracts';
import type { ProfileModel } from '#libs/recipes';
import { assertKnownRecipe, Metrics, ModelCache, type Sized } from '#libs/runtime';
import type { Axes, CaptureKind } from '#libs/signal';
import { enrolmentKey, findVersion, Models, PopulationModels, populationRefOf, Populations } from '#libs/store';
import { refOf, unpack, type Enrolment, type FittedModel, type Profile, type Tenant } from '#libs/store';

type ProfilePart = Omit<FittedModel, 'packed'> & { version: number; model: ProfileModel };

interface PopulationPart {
  shared: unknown;
  axes: Axes;
  users: number;
}

export type ScoringModel = ProfilePart & PopulationPart;

const GONE: Sized<undefined> = { value: undefined, bytes: 1024 };

/**
 * Models from bounded caches. The enrolment, read for every request, names the version to use,
 * so a replica that missed an event is up to date at its next request.
 */
@Injectable()
export class ModelProvider {
  private readonly profileParts: ModelCache<ProfilePart | undefined>;
  private readonly populationParts: ModelCache<PopulationPart | undefined>;

  constructor(
    private readonly models: Models,
    private readonly populations: Populations,
    private readonly populationModels: PopulationModels,
    config: Config,
    metrics: Metrics,
  ) {
    this.profileParts = new ModelCache('profile', config.cacheBytes.profiles, metrics);
    this.populationParts = new ModelCache('population', config.cacheBytes.populations, metrics);
  }

  async find(
    tenant: Tenant,
    profile: Profile,
    kind: CaptureKind,
    { model }: Enrolment,
  ): Promise<ScoringModel | undefined> {
    const own = model && (await this.profilePart(refOf(profile, kind), model.version));
    if (own?.forgets !== profile.forgets) return undefined;
    assertKnownRecipe(tenant, own.recipeVersion);
    const shared = await this.populationPart(own.population, own.populationVersion);
    return shared && { ...own, ...shared };
  }

  /** Swaps a cached model for its successor, so that no request has to wait for the load. */
  async refresh({ version, ...ref }: PublishedModel): Promise<void> {
    if (!this.profileParts.drop(`${enrolmentKey(ref)}/${version - 1}`)) return;
    const own = await this.profilePart(ref, version);
    if (own) await this.populationPart(own.population, own.populationVersion);
  }

  private profilePart(ref: EnrolmentRef, version: number): Promise<ProfilePart | undefined> {
    return this.profileParts.get(`${enrolmentKey(ref)}/${version}`, async () => {
      const stored = await this.models.get(enrolmentKey(ref));
      if (!stored?.fitted) return GONE;
      const { packed, ...facts } = stored.fitted;
      return {
        value: { ...facts, version: stored.version, model: unpack(packed) as ProfileModel },
        bytes: packed.length,
      };
    });
  }

  private populationPart(population: string, number: number): Promise<PopulationPart | undefined> {
    return this.populationParts.get(`${population}/${number}`, async () => {
      const version = findVersion(await this.populations.get(population), number);
      if (!version) return GONE;
      const packed = await this.populationModels.load(population, version.model, 'shared');
      const { axes } = populationRefOf(population);
      return { value: { shared: unpack(packed), axes, users: version.sources.length }, bytes: packed.length };
    });
  }
}
