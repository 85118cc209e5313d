import type { Command } from 'commander';
import { DEFAULT_DATA_DIRECTORY, wholeNumber } from '../options.js';

async function serve({ port, data }: { port?: number; data: string }): Promise<void> {
  const [{ startSingleMachine }, { runUntilStopped }] = await Promise.all([
    import('../single-machine.js'),
    import('#libs/runtime'),
  ]);
  // With a port of its own choosing, this is probably not the only instance on the machine.
  const ports =
    port === undefined
      ? {}
      : { MOTIONAUTH_PORT: String(port), MOTIONAUTH_OPS_PORT: process.env.MOTIONAUTH_OPS_PORT ?? '0' };
  const { deployment, url } = await startSingleMachine(data, { ...process.env, ...ports });
  console.error(`motionauth is serving ${url} (API reference: ${url}/docs), with its data in ${data}`);
  await runUntilStopped(deployment);
}

export function register(program: Command): void {
  program
    .command('serve')
    .description('run all five services in one process, with no Kafka or MongoDB')
    .option(
      '--port <port>',
      'port of the API (default: 8080). Metrics then take any free port, unless MOTIONAUTH_OPS_PORT is set',
      wholeNumber(0, 65_535),
    )
    .option('--data <directory>', 'where the log and the store are kept', DEFAULT_DATA_DIRECTORY)
    .action(serve);
}
