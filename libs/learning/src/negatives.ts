import type { Random } from './random.js';

/** Zhu et al. train on five of other people's captures for each of the owner's. */
export const NEGATIVES_PER_POSITIVE = 5;

/** Up to `count` items, an equal quota from each group. What a small group cannot supply, the others share. */
export function stratifiedSample<T>(groups: readonly (readonly T[])[], count: number, random: Random): T[] {
  const queues = random.shuffled(groups).map((group) => random.shuffled(group));
  const longest = Math.max(0, ...queues.map(({ length }) => length));
  const sample: T[] = [];
  for (let turn = 0; turn < longest && sample.length < count; turn++) {
    for (const queue of queues) if (turn < queue.length) sample.push(queue[turn]);
  }
  return sample.slice(0, count);
}
