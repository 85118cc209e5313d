import { Injectable } from '@nestjs/common';
import { MINUTE } from '#libs/contracts';
import { JobFailedError, Logger, Metrics } from '#libs/runtime';
import { currentVersion, enrolmentRefOf, Members, MIN_POPULATION_USERS, nextReviewAt } from '#libs/store';
import { PopulationModels, Populations, Purger, tenantOf, Tenants, withCurrent } from '#libs/store';
import type { Member, PopulationState, Tenant } from '#libs/store';
import { afterFit, afterReview, isFitDue, type PopulationSize } from './fit-policy.js';
import { PopulationFitter } from './population-fitter.js';
import { PopulationLease, type Lease } from './population-lease.js';

const PAUSE_AFTER_FAILURE = 5 * MINUTE;

function sizeOf(members: Member[]): PopulationSize {
  return { users: members.length, captures: members.reduce((sum, { trusted }) => sum + trusted, 0) };
}

/** Looks at a population whose members have changed, and gives it a new model if one is due. */
@Injectable()
export class PopulationReviewer {
  constructor(
    private readonly tenants: Tenants,
    private readonly populations: Populations,
    private readonly members: Members,
    private readonly models: PopulationModels,
    private readonly purger: Purger,
    private readonly lease: PopulationLease,
    private readonly fitter: PopulationFitter,
    private readonly metrics: Metrics,
    private readonly logger: Logger,
  ) {}

  async review(population: string): Promise<void> {
    const [tenant, read] = await Promise.all([
      this.tenants.withId(tenantOf(population)),
      this.populations.get(population),
    ]);
    if (!tenant || !read || (nextReviewAt(read) ?? Infinity) > Date.now()) return;
    await this.lease.during(population, read, async (lease) => {
      const { members, end } = await this.members.sample(population);
      try {
        if (isFitDue(read, sizeOf(members), tenant.learningPaused))
          await this.replace(tenant, population, read, members, lease);
        await this.expelErased(tenant, population);
        await lease.commit((state) => afterReview(state, read, end));
      } catch (error) {
        if (!(error instanceof JobFailedError)) throw error;
        if (lease.signal.aborted) return;
        this.logger.error({ population, error }, 'A population fit failed and will be tried again');
        await lease.commit((state) => ({ ...state, requestedUntil: Date.now() + PAUSE_AFTER_FAILURE }));
      }
    });
  }

  private async replace(
    tenant: Tenant,
    population: string,
    read: PopulationState,
    members: Member[],
    lease: Lease,
  ): Promise<void> {
    const { fence } = lease;
    const people = members.length >= MIN_POPULATION_USERS ? await this.fitter.load(population, members) : [];
    if (people.length < MIN_POPULATION_USERS) {
      if (!currentVersion(read)?.condemned) return;
      await lease.commit((state) => withCurrent(state, fence));
      this.report(population, 'withdrawn');
      return;
    }
    this.logger.info({ population, users: people.length }, 'Fitting a population');
    const fit = await this.fitter.fit(tenant, population, people, currentVersion(read), lease.signal);
    if (!fit) {
      await lease.commit((state) => afterFit(state, sizeOf(members)));
      this.report(population, 'worse');
      return;
    }
    const { parts, ...facts } = fit;
    await this.models.save(population, fence, parts);
    const sources = people.map(({ enrolment }) => enrolment);
    const version = { ...facts, version: fence, model: fence, sources, condemned: false, supersededAt: null };
    const published = await lease.commit((state) => withCurrent(afterFit(state, sizeOf(members)), fence, version));
    this.report(population, published ? 'published' : 'overtaken');
  }

  /** An erasure cannot condemn a model that is still being fitted, so the fit looks for erasures once it is out. */
  private async expelErased(tenant: Tenant, population: string): Promise<void> {
    if ((await this.tenants.get(tenant.name))?.id !== tenant.id) return this.purger.purgeTenant(tenant.id);
    const sources = currentVersion(await this.populations.get(population))?.sources ?? [];
    await this.purger.purgeIfDisowned(...sources.map(enrolmentRefOf));
  }

  private report(population: string, outcome: 'published' | 'worse' | 'withdrawn' | 'overtaken'): void {
    this.metrics.populationFits.inc({ outcome });
    this.logger.info({ population, outcome }, 'Population fitted');
  }
}
