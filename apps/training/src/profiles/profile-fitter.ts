import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Config } from '#libs/config';
import type { EnrolmentRef } from '#libs/contracts';
import type { ProfileJob } from '#libs/jobs';
import { trainingSet } from '#libs/recipes';
import { Metrics, PopulationLoader, WorkerPool } from '#libs/runtime';
import { Captures, MIN_TRUSTED_CAPTURES, personOf, populationKey } from '#libs/store';
import type { FittedModel, PopulationVersion, Selection, Tenant } from '#libs/store';
import type { ProfileFit } from './profile.worker.js';

/** Reads one profile and the population's sample, and nothing else, so its cost does not grow with the users. */
@Injectable()
export class ProfileFitter implements OnModuleDestroy {
  private readonly workers: WorkerPool<ProfileJob, ProfileFit>;

  constructor(
    private readonly captures: Captures,
    private readonly loader: PopulationLoader,
    config: Config,
    metrics: Metrics,
  ) {
    this.workers = new WorkerPool('profile', new URL('profile.worker.js', import.meta.url), config.workers, metrics);
  }

  /** Null if too few of the selected captures are still stored. */
  async fit(
    tenant: Tenant,
    ref: EnrolmentRef,
    selection: Selection,
    version: PopulationVersion,
  ): Promise<FittedModel | null> {
    const { axes, convention, forgets } = selection;
    const captures = await this.captures.withIds(ref, trainingSet(selection.trusted, selection.accepted));
    if (captures.filter(({ trust }) => trust !== 'untrusted').length < MIN_TRUSTED_CAPTURES) return null;
    const population = populationKey(tenant.id, ref.kind, axes);
    const fit = await this.workers.run({
      recipe: tenant.recipe,
      kind: ref.kind,
      axes,
      population: await this.loader.load(tenant, population, version),
      owner: { id: personOf(ref.profile), convention, captures: captures.sort((a, b) => a.capturedAt - b.capturedAt) },
    });
    const { recipeVersion } = version;
    return { ...fit, population, populationVersion: version.version, recipeVersion, forgets, trainedAt: Date.now() };
  }

  onModuleDestroy(): Promise<void> {
    return this.workers.close();
  }
}
