import { history, profile } from '../../test/support/partner.js';
import { addClones, ORIGINALS, scoreCall } from './fleet.js';
import { medianMilliseconds, printTable } from './report.js';
import { residentMegabytes, type Rig } from './rig.js';

const SAMPLES = 200;

/** Clones spread evenly over `from` to `to`, each used for one measure only, so that it is met cold. */
function sampleOf(from: number, to: number, offset: number): (run: number) => number {
  return (run) => from + Math.floor((run * (to - from)) / SAMPLES) + offset;
}

/** The worker's time for one user, who enrols anew each time so that the population stays as it is. */
async function trainingMilliseconds(rig: Rig): Promise<number> {
  const total = (part: string): Promise<number> =>
    rig.running('training').metric(`motionauth_training_duration_seconds_${part}`, '"profile"');
  const enrolAnew = async (): Promise<void> => {
    await rig.partner.call('POST', `${profile('returning')}/reset`);
    await rig.partner.upload('returning', history(ORIGINALS, 40));
    await rig.partner.settled('returning', 40);
  };
  // The first run starts the worker thread.
  await enrolAnew();
  const [seconds, runs] = [await total('sum'), await total('count')];
  await enrolAnew();
  await enrolAnew();
  return (1000 * ((await total('sum')) - seconds)) / ((await total('count')) - runs);
}

/** What one user costs as the store fills with others. Each figure is the median of 200 requests, one at a time. */
export async function scale(rig: Rig, { profiles }: { profiles: number[] }): Promise<void> {
  const { partner } = rig;
  await partner.enrol(ORIGINALS);
  const score = (clone: number): Promise<unknown> =>
    partner.ok('POST', `${profile(`clone-${clone}`)}/score`, scoreCall(rig, clone).body);
  const rows = [];
  for (const [step, size] of profiles.entries()) {
    const from = step === 0 ? 0 : profiles[step - 1];
    await addClones(rig, from, size);
    const [warming, scored, asked, erased] = [0, 1, 2, 3].map((offset) => sampleOf(from, size, offset));
    await medianMilliseconds(5 * SAMPLES, (run) => score(warming(run % SAMPLES)));
    rows.push([
      size.toLocaleString('en'),
      await medianMilliseconds(SAMPLES, (run) => score(scored(run))),
      await medianMilliseconds(SAMPLES, (run) => score(scored(run))),
      await medianMilliseconds(SAMPLES, (run) => partner.status(`clone-${asked(run)}`)),
      await medianMilliseconds(SAMPLES, (run) => partner.ok('DELETE', profile(`clone-${erased(run)}`))),
      await trainingMilliseconds(rig),
      residentMegabytes(rig.running('scoring')),
    ]);
  }
  const header = [
    'Profiles',
    'Score, cache miss',
    'Score, cache hit',
    'Status',
    'Erasure',
    'Training',
    'Scoring memory (MB)',
  ];
  printTable(`One user's cost on ${rig.name} (ms)`, header, rows);
}
