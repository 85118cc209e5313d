import { once } from 'node:events';
import { cluster, Config } from '#libs/config';
import { Deployment, type Service } from './deployment.js';

/** Keeps a started deployment running until a signal or a dead consumer, then drains it and ends the process. */
export async function runUntilStopped(deployment: Deployment): Promise<never> {
  const { logger, config } = deployment;
  const signalled = Promise.race([once(process, 'SIGTERM'), once(process, 'SIGINT')]).then(() => undefined);
  const failure = await Promise.race([signalled, deployment.failure]);
  if (failure) logger.error({ error: failure }, 'A consumer died');
  logger.info('Draining');
  setTimeout(() => {
    logger.error('Work in hand took too long. It is not committed, and will be done again');
    process.exit(1);
  }, config.shutdown.delay + config.shutdown.drain);
  await deployment.stop();
  logger.info('Stopped');
  process.exit(failure ? 1 : 0);
}

/** Runs one service as its own process, on Kafka and MongoDB. */
export async function runService(service: Service): Promise<never> {
  const backends = cluster(process.env);
  const deployment = await Deployment.open(service, Config.from(process.env), backends);
  await deployment.start();
  return runUntilStopped(deployment);
}
