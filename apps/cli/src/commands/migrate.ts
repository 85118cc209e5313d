import { Option, type Command } from 'commander';
import { wholeNumber } from '../options.js';

interface MigrateOptions {
  only?: 'kafka' | 'mongodb';
  retentionHours?: number;
  replicationFactor?: number;
}

async function migrate({ only, retentionHours, replicationFactor }: MigrateOptions): Promise<void> {
  const [config, { HOUR, TOPICS }, { openLog }, { openStore }] = await Promise.all([
    import('#libs/config'),
    import('#libs/contracts'),
    import('#libs/messaging'),
    import('#libs/store'),
  ]);
  // Names the mistakes in both sets of settings before anything is changed.
  if (!only) config.cluster(process.env);

  if (only !== 'kafka') {
    const store = await openStore(config.mongoOptions(process.env));
    console.log((await store.migrate().finally(() => store.close())).join('\n'));
  }
  if (only !== 'mongodb') {
    const layout = { replicationFactor, retentionMs: retentionHours && retentionHours * HOUR };
    const log = await openLog({ ...config.kafkaOptions(process.env), ...layout });
    const topics = Object.values(TOPICS).map(({ name }) => name);
    console.log((await log.migrate(topics).finally(() => log.close())).join('\n'));
  }
}

export function register(program: Command): void {
  program
    .command('migrate')
    .description("create MongoDB's indexes and Kafka's topics; safe to repeat")
    .addOption(new Option('--only <backend>', 'leave the other one alone').choices(['kafka', 'mongodb']))
    .option(
      '--retention-hours <hours>',
      'how long every topic keeps its messages (default: as it is, or 168 for a new one)',
      wholeNumber(1, 8760),
    )
    .option(
      '--replication-factor <count>',
      'replicas of each new topic (default: 3, or every broker where there are fewer)',
      wholeNumber(1, 32),
    )
    .action(migrate);
}
