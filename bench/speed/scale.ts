import { history, profile } from '../../test/support/partner.js';
import { addClones, anyOf, enrolOriginals, ORIGINALS, scoreCall } from './fleet.js';
import { describeOutcomes, saturate } from './load.js';
import { fits } from './progress.js';
import { printTable } from './report.js';
import { residentMegabytes, type Rig } from './rig.js';
import { medianMilliseconds, millisecondsOf } from './timing.js';

const [SAMPLES, ENROLMENTS] = [200, 5];

/** Clones spread evenly over `from` to `to`, each used for one measure only, so that it is met cold. */
function sampleOf(from: number, to: number, offset: number): (run: number) => number {
  return (run) => from + Math.floor((run * (to - from)) / SAMPLES) + offset;
}

/** One user enrols anew each time, so that the population stays as it is. */
async function training(rig: Rig): Promise<Record<string, number>> {
  const enrolAnew = async (): Promise<void> => {
    await rig.partner.call('POST', `${profile('returning')}/reset`);
    await rig.partner.upload('returning', history(ORIGINALS, 40));
    await rig.partner.settled('returning', 40);
  };
  const untilModel = (): Promise<number> => rig.running('training').metric('motionauth_capture_to_model_seconds_sum');
  // These start the worker thread, and warm it up.
  for (let run = 0; run < ENROLMENTS; run++) await enrolAnew();
  const [fitting, runs, waiting] = [await fits(rig, 'profile', 'sum'), await fits(rig, 'profile'), await untilModel()];
  for (let run = 0; run < ENROLMENTS; run++) await enrolAnew();
  return {
    'Fitting a profile (ms)':
      (1000 * ((await fits(rig, 'profile', 'sum')) - fitting)) / ((await fits(rig, 'profile')) - runs),
    'From stored captures to model (ms)': (1000 * ((await untilModel()) - waiting)) / ENROLMENTS,
  };
}

async function measure(rig: Rig, from: number, size: number): Promise<Record<string, string | number>> {
  const { partner } = rig;
  const [scored, asked, erased] = [1, 2, 3].map((offset) => sampleOf(from, size, offset));
  const score = (run: number): Promise<unknown> =>
    partner.ok('POST', `${profile(`clone-${scored(run)}`)}/score`, scoreCall(rig, scored(run)).body);
  // Load goes to every fifth clone, which leaves the samples cold.
  const load = (): ReturnType<typeof saturate> => saturate(20, 64, () => scoreCall(rig, 5 * anyOf(size / 5)));
  await load();
  const loaded = await load();
  const memory = Object.fromEntries(rig.processes.map((each) => [`${each.args[0]} (MB)`, residentMegabytes(each)]));
  await rig.cluster?.drained();
  return {
    'Score, cache miss (ms)': await medianMilliseconds(SAMPLES, score),
    'Score, cache hit (ms)': await medianMilliseconds(SAMPLES, score),
    'Status (ms)': await medianMilliseconds(SAMPLES, (run) => partner.status(`clone-${asked(run)}`)),
    'Erasure (ms)': await medianMilliseconds(SAMPLES, (run) => partner.ok('DELETE', profile(`clone-${erased(run)}`))),
    ...(await training(rig)),
    'Scores a second': loaded.perSecond,
    'Their answers': describeOutcomes(loaded),
    ...memory,
  };
}

/** What one user costs as the store fills with others. Requests are timed one at a time, and the median is given. */
export async function scale(rig: Rig, { profiles }: { profiles: number[] }): Promise<void> {
  await enrolOriginals(rig);
  const columns: Record<string, string | number>[] = [];
  for (const [step, size] of profiles.entries()) {
    const from = profiles[step - 1] ?? 0;
    const seeding = await millisecondsOf(() => addClones(rig, from, size));
    // Else the first requests would wait behind the seed's journey to the disk.
    await rig.cluster?.mongo.members[0].command({ fsync: 1 });
    columns.push({ 'Seeding (s)': seeding / 1000, ...(await measure(rig, from, size)) });
  }
  printTable(
    `One user's cost on ${rig.name}`,
    ['Profiles', ...profiles.map((size) => size.toLocaleString('en'))],
    Object.keys(columns[0]).map((name) => [name, ...columns.map((column) => column[name])]),
  );
}
