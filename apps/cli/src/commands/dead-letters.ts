import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import type { Topic } from '#libs/contracts';
import type { Log } from '#libs/messaging';
import { chosenDirectory, dataOption } from '../options.js';

interface Selection {
  topic?: string;
  data?: string;
}

async function chosenTopics({ topic }: Selection): Promise<Topic<unknown>[]> {
  const all: Topic<unknown>[] = Object.values((await import('#libs/contracts')).TOPICS);
  const chosen = all.filter(({ name }) => name === (topic ?? name));
  if (chosen.length > 0) return chosen;
  throw new Error(`${JSON.stringify(topic)} is not a topic. Choose from ${all.map(({ name }) => name).join(', ')}.`);
}

async function withLog<T>({ data }: Selection, work: (log: Log) => Promise<T>): Promise<T> {
  const [config, { openLog }] = await Promise.all([import('#libs/config'), import('#libs/messaging')]);
  const directory = chosenDirectory(data, 'MOTIONAUTH_KAFKA_BROKERS');
  // Opening would create an empty log, and a mistyped path would pass for "no dead letters".
  if (directory !== undefined && !existsSync(directory)) throw new Error(`There is no data directory at ${directory}.`);
  const log = await openLog(
    directory === undefined ? config.kafkaOptions(process.env) : config.embedded(directory).log,
  );
  return work(log).finally(() => log.close());
}

/** Never the payload, which may hold sensor values. */
async function list(selection: Selection): Promise<void> {
  const names = (await chosenTopics(selection)).map(({ name }) => name);
  const { listDeadLetters } = await import('#libs/messaging');
  await withLog(selection, async (log) => {
    for await (const { topic, reason, record } of listDeadLetters(log)) {
      if (!names.includes(topic)) continue;
      const { partition, offset, key, value, appendedAt } = record;
      const at = new Date(appendedAt);
      console.log(JSON.stringify({ topic, partition, offset, at, key, bytes: value.length, reason }));
    }
  });
}

async function replay(selection: Selection): Promise<void> {
  const topics = await chosenTopics(selection);
  const { replayDeadLetters } = await import('#libs/messaging');
  const { replayed, stillInvalid } = await withLog(selection, (log) => replayDeadLetters(log, topics));
  console.log(`${replayed} replayed, ${stillInvalid} still invalid`);
}

export function register(program: Command): void {
  const deadLetters = program.command('dead-letters').description('list and replay the messages that were invalid');
  const subcommand = (name: string, description: string): Command =>
    deadLetters
      .command(name)
      .description(description)
      .option('--topic <name>', 'only those from this topic, named without its prefix')
      .addOption(dataOption());

  subcommand('list', 'print a JSON line for each one that has not been replayed').action(list);
  subcommand('replay', 'send back to their topics those that this release can read').action(replay);
}
