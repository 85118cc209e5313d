import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Config } from '#libs/config';
import type { EnrolmentRef } from '#libs/contracts';
import { Metrics, PopulationLoader, WorkerPool } from '#libs/runtime';
import { currentVersion, personOf, populationKey, Populations, type Tenant } from '#libs/store';
import type { LabellingJob } from './labelling.worker.js';
import type { Shortlist } from './shortlist.js';

/** Runs tri-training, with the population's people as the other class. */
@Injectable()
export class LabellingService implements OnModuleDestroy {
  private readonly workers: WorkerPool<LabellingJob, boolean[]>;

  constructor(
    private readonly populations: Populations,
    private readonly loader: PopulationLoader,
    private readonly metrics: Metrics,
    config: Config,
  ) {
    this.workers = new WorkerPool('labels', new URL('labelling.worker.js', import.meta.url), config.workers, metrics);
  }

  /** For each untrusted capture, whether it is the owner's. With no population to compare to, there are no verdicts. */
  async judge(tenant: Tenant, { profile, kind }: EnrolmentRef, shortlist: Shortlist): Promise<boolean[]> {
    const { axes, convention, trusted, untrusted } = shortlist;
    const key = populationKey(tenant.id, kind, axes);
    const version = untrusted.length > 0 && currentVersion(await this.populations.get(key));
    if (!version) return [];
    const verdicts = await this.workers.run({
      recipe: tenant.recipe,
      kind,
      axes,
      population: await this.loader.load(tenant, key, version),
      owner: { id: personOf(profile), convention, captures: trusted },
      untrusted,
    });
    for (const isOwners of verdicts) this.metrics.labels.inc({ verdict: isOwners ? 'accepted' : 'set-aside' });
    return verdicts;
  }

  onModuleDestroy(): Promise<void> {
    return this.workers.close();
  }
}
