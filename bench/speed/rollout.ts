import { setTimeout as sleep } from 'node:timers/promises';
import { populationKey, Populations } from '#libs/store';
import { history, profile } from '../../test/support/partner.js';
import { until } from '../../test/support/servers.js';
import { addClones, benchTenant, enrolOriginals, ORIGINALS } from './fleet.js';
import { fits, PATIENCE_MS } from './progress.js';
import { printTable } from './report.js';
import { peakMegabytes, withRig, type Rig } from './rig.js';
import { medianMilliseconds, millisecondsOf } from './timing.js';

const SIZES = [400, 4000];

/** From the upload until the profile is ready, for three newcomers in turn. */
async function enrolmentSeconds({ partner }: Rig, first: number): Promise<number> {
  const enrol = async (run: number): Promise<void> => {
    const user = `user-${first + run}`;
    await partner.upload(user, history(first + run, 32));
    const isReady = async (): Promise<boolean> => ((await partner.status(user)) as { state: string }).state === 'ready';
    await until('a newcomer is ready', isReady, PATIENCE_MS);
  };
  return (await medianMilliseconds(3, enrol)) / 1000;
}

async function measure(rig: Rig, profiles: number): Promise<(string | number)[]> {
  await enrolOriginals(rig);
  await addClones(rig, 0, profiles, 'members');
  const [populations, key] = [new Populations(rig.store), populationKey((await benchTenant(rig)).id, 'open', 6)];
  const [training, before] = [[rig.running('training')], await populations.get(key)];
  const fitting = await fits(rig, 'population', 'sum');

  // Erasing someone whom the population model has learnt from forces a new one.
  await rig.partner.ok('DELETE', profile(`user-${ORIGINALS - 1}`));
  const replaced = async (): Promise<boolean> => (await populations.get(key))?.decided !== before?.decided;
  const [fitPeak] = await peakMegabytes(training, () => until('a new model is out', replaced, PATIENCE_MS));
  const [trained, fitSeconds] = [await fits(rig, 'profile'), (await fits(rig, 'population', 'sum')) - fitting];

  const finished = async (): Promise<boolean> => (await populations.get(key))?.rollout === null || sleep(900, false);
  const rolledOut = millisecondsOf(() => until('the rollout ends', finished, PATIENCE_MS));
  const [[rolloutPeak], during] = await Promise.all([
    peakMegabytes(training, () => rolledOut),
    enrolmentSeconds(rig, 100),
  ]);
  const perSecond = (1000 * ((await fits(rig, 'profile')) - trained)) / (await rolledOut);
  return [profiles, fitSeconds, fitPeak, perSecond, rolloutPeak, during, await enrolmentSeconds(rig, 200)];
}

/** A population fit and its rollout, on a fresh cluster for each number of profiles. */
export async function rollout(): Promise<void> {
  const rows: (string | number)[][] = [];
  for (const size of SIZES) await withRig('cluster', async (rig) => void rows.push(await measure(rig, size)));
  const fit = ['Fit (s)', 'Peak (MB)'];
  const enrolment = ['Enrolment during it (s)', 'Enrolment after it (s)'];
  printTable('Rollout', ['Profiles', ...fit, 'Retrained a second', 'Peak (MB)', ...enrolment], rows);
}
