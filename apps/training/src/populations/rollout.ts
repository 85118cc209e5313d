import { Injectable } from '@nestjs/common';
import { SECOND, TOPICS, type RolloutStep } from '#libs/contracts';
import { Publisher } from '#libs/messaging';
import { Background } from '#libs/runtime';
import { enrolmentRefOf, populationRefOf, Populations, Selections, type PopulationState } from '#libs/store';
import { ProfileTrainer } from '../profiles/profile-trainer.js';

/** A rollout that has not advanced for this long has lost its messages. */
export const STALLED_ROLLOUT = 30 * SECOND;

const PAGE_SIZE = 50;
const STEP_TIME = 2 * SECOND;

/** Moves a shard's cursor on, or strikes the shard off. With none left, the sweeper is due at once, to clear up. */
function withCursor(state: PopulationState, shard: string, cursor: string | undefined): PopulationState {
  const others = Object.entries(state.rollout?.cursors ?? {}).filter(([name]) => name !== shard);
  const cursors = Object.fromEntries(cursor === undefined ? others : [...others, [shard, cursor]]);
  const finished = Object.keys(cursors).length === 0;
  return { ...state, rollout: { cursors, checkAt: Date.now() + (finished ? 0 : STALLED_ROLLOUT) } };
}

/**
 * Retrains a population's profiles on its current version. Each short step asks for the next, so the topic holds
 * a few messages however many profiles there are. It trains one profile at a time, so enrolments are never starved.
 */
@Injectable()
export class Rollout {
  constructor(
    private readonly populations: Populations,
    private readonly selections: Selections,
    private readonly trainer: ProfileTrainer,
    private readonly publisher: Publisher,
    private readonly background: Background,
  ) {}

  async advance({ population, shard }: RolloutStep): Promise<void> {
    const read = await this.populations.get(population);
    const from = read?.rollout?.cursors[shard];
    if (!read || from === undefined) return;
    const to = await this.retrainAfter(population, shard, from);
    const advanced = await this.populations.amend(population, (state) =>
      state.decided === read.decided && state.rollout?.cursors[shard] === from
        ? withCursor(state, shard, to)
        : undefined,
    );
    if (advanced && to !== undefined) await this.publisher.publish(TOPICS.populationRollout, [{ population, shard }]);
  }

  /** Resolves to the last key dealt with, or to undefined at the end of the shard. */
  private async retrainAfter(population: string, shard: string, cursor: string): Promise<string | undefined> {
    const { tenant, kind, axes } = populationRefOf(population);
    const page = await this.selections.page({ prefix: `${tenant}/${shard}`, after: cursor || undefined }, PAGE_SIZE);
    const deadline = Date.now() + STEP_TIME;
    for (const { key, value } of page) {
      const ref = enrolmentRefOf(key);
      if (ref.kind === kind && value.axes === axes) await this.trainer.train(ref);
      if (Date.now() > deadline || this.background.stopping.aborted) return key;
    }
    return page.at(PAGE_SIZE - 1)?.key;
  }
}
