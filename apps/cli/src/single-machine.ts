import { denoise } from '#apps/denoise';
import { ingest } from '#apps/ingest';
import { labelRefactoring } from '#apps/label-refactoring';
import { scoring } from '#apps/scoring';
import { training } from '#apps/training';
import { Config, embedded, type Environment } from '#libs/config';
import { Deployment, type Service } from '#libs/runtime';

const everything: Service = {
  name: 'serve',
  modules: [ingest, denoise, labelRefactoring, training, scoring].flatMap(({ modules }) => modules),
  hasApi: true,
  needs: ['log', 'store'],
};

/** Starts all five services in this process, over the embedded log and store in `directory`. */
export async function startSingleMachine(
  directory: string,
  environment: Environment,
): Promise<{ deployment: Deployment; url: string }> {
  const deployment = await Deployment.open(everything, Config.from(environment), embedded(directory));
  const { url = '' } = await deployment.start();
  return { deployment, url };
}
