import type { Topic } from '#libs/contracts';
import type { Lag, Log } from './log.js';

export interface TopicLag extends Lag {
  topic: string;
}

/** The lag of each topic that has a group. Any service may ask, so it is known while the consumer is down. */
export function lagOf(log: Log, topics: readonly Pick<Topic<unknown>, 'name' | 'group'>[]): Promise<TopicLag[]> {
  return Promise.all(
    topics.flatMap(({ name, group }) =>
      group === undefined ? [] : log.lag(name, group).then((lag) => ({ topic: name, ...lag })),
    ),
  );
}
