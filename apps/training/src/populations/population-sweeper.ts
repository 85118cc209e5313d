import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { SECOND, TOPICS } from '#libs/contracts';
import { Publisher } from '#libs/messaging';
import { Background } from '#libs/runtime';
import {
  nextRequestAt,
  PopulationModels,
  Populations,
  populationsOf,
  Tenants,
  withoutUnusedVersions,
} from '#libs/store';
import { STALLED_ROLLOUT } from './rollout.js';

const REQUEST_AGAIN_AFTER = 15 * SECOND;

/** Turns what is due in the store into messages, again if need be, and deletes the models that have had their day. */
@Injectable()
export class PopulationSweeper implements OnApplicationBootstrap {
  constructor(
    private readonly tenants: Tenants,
    private readonly populations: Populations,
    private readonly models: PopulationModels,
    private readonly publisher: Publisher,
    private readonly background: Background,
  ) {}

  onApplicationBootstrap(): void {
    this.background.repeat('sweep populations', 0.5 * SECOND, async () => {
      for (const { id } of await this.tenants.all()) {
        for (const population of await this.populations.due(id, populationsOf(id).length)) await this.sweep(population);
      }
      return false;
    });
  }

  private async sweep(population: string): Promise<void> {
    let due = { review: false, shards: [] as string[] };
    const swept = await this.populations.amend(population, (state) => {
      const now = Date.now();
      const stalled = state.rollout !== null && state.rollout.checkAt <= now ? state.rollout : undefined;
      due = { review: (nextRequestAt(state) ?? Infinity) <= now, shards: Object.keys(stalled?.cursors ?? {}) };
      return withoutUnusedVersions({
        ...state,
        ...(due.review && { requestedUntil: now + REQUEST_AGAIN_AFTER }),
        ...(stalled && { rollout: { ...stalled, checkAt: now + STALLED_ROLLOUT } }),
      });
    });
    if (!swept) return;
    await this.publisher.publish(TOPICS.populationRequested, due.review ? [{ population }] : []);
    await this.publisher.publish(
      TOPICS.populationRollout,
      due.shards.map((shard) => ({ population, shard })),
    );
    await this.models.prune(population, swept);
  }
}
