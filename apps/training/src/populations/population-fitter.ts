import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import type { StoredPerson } from '#libs/jobs';
import { evenlySpaced } from '#libs/learning';
import { Metrics, PopulationLoader, WorkerPool } from '#libs/runtime';
import {
  Captures,
  enrolmentKey,
  Members,
  MIN_TRUSTED_CAPTURES,
  personOf,
  populationRefOf,
  Selections,
} from '#libs/store';
import type { Member, PopulationVersion, Tenant } from '#libs/store';
import type { PopulationFit, PopulationJob } from './population.worker.js';

/** Bounds the time and the memory of a fit. */
const MAX_CAPTURES = 8000;

export type Source = StoredPerson & { enrolment: string };

/** Fits a population in a thread of its own, so that profiles go on training meanwhile. */
@Injectable()
export class PopulationFitter implements OnModuleDestroy {
  private readonly worker: WorkerPool<PopulationJob, PopulationFit | undefined>;

  constructor(
    private readonly members: Members,
    private readonly selections: Selections,
    private readonly captures: Captures,
    private readonly loader: PopulationLoader,
    metrics: Metrics,
  ) {
    this.worker = new WorkerPool('population', new URL('population.worker.js', import.meta.url), 1, metrics);
  }

  /** An equal share of each member's trusted captures. A member who no longer has enough is withdrawn. */
  async load(population: string, members: Member[]): Promise<Source[]> {
    const { axes } = populationRefOf(population);
    const sources: Source[] = [];
    for (const { enrolment: ref } of members) {
      const enrolment = enrolmentKey(ref);
      const selection = await this.selections.get(enrolment);
      const ids =
        selection?.axes === axes ? evenlySpaced(selection.trusted, Math.floor(MAX_CAPTURES / members.length)) : [];
      const captures = await this.captures.withIds(ref, ids);
      if (selection && captures.length >= MIN_TRUSTED_CAPTURES) {
        sources.push({ enrolment, id: personOf(ref.profile), convention: selection.convention, captures });
      } else await this.members.withdraw(population, ref.profile, ref.generation + 1);
    }
    return sources;
  }

  /** Undefined if the current model is the better one. A condemned model is replaced whatever its merits. */
  async fit(
    tenant: Tenant,
    population: string,
    people: Source[],
    current: PopulationVersion | undefined,
    signal: AbortSignal,
  ): Promise<PopulationFit | undefined> {
    const { kind, axes } = populationRefOf(population);
    const rival =
      current?.condemned === false
        ? { population: await this.loader.load(tenant, population, current), personIds: current.sources.map(personOf) }
        : undefined;
    return this.worker.run({ recipe: tenant.recipe, kind, axes, people, rival }, signal);
  }

  onModuleDestroy(): Promise<void> {
    return this.worker.close();
  }
}
