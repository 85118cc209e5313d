import { history, profile } from '../../test/support/partner.js';
import { addClones, anyOf, enrolOriginals, ORIGINALS, scoreCall } from './fleet.js';
import { saturate } from './load.js';
import { fits } from './progress.js';
import { printTable } from './report.js';
import { residentMegabytes, withRig, type Rig } from './rig.js';
import { millisecondsOf, quantile } from './timing.js';

const [SAMPLES, ENROLMENTS, LOADS] = [200, 9, 7];

interface Sized {
  rig: Rig;
  size: number;
}

type Measure = (sized: Sized, run: number) => Promise<number>;

/** The median for each size. They take turns, so that a slow spell of the machine slows all alike. */
async function inTurn(all: Sized[], runs: number, measure: Measure): Promise<number[]> {
  const results = all.map((): number[] => []);
  for (let run = 0; run < runs; run++) {
    for (const [i, sized] of all.entries()) results[i].push(await measure(sized, run));
  }
  return results.map((values) => quantile(values, 0.5));
}

/** Times a request for clones spread over the store. Each `lane`, from 1 to 4, has clones of its own, which start cold. */
function request(lane: number, send: (rig: Rig, path: string, clone: number) => Promise<unknown>): Measure {
  return ({ rig, size }, run) => {
    const clone = 5 * Math.floor((run * size) / SAMPLES / 5) + lane;
    return millisecondsOf(() => send(rig, profile(`clone-${clone}`), clone));
  };
}

const score = request(1, (rig, path, clone) => rig.partner.ok('POST', `${path}/score`, scoreCall(rig, clone).body));
const status = request(2, ({ partner }, path) => partner.ok('GET', path));
const erasure = request(3, ({ partner }, path) => partner.ok('DELETE', path));

const load: Measure = async ({ rig, size }) => {
  const { perSecond, outcomes } = await saturate(5, 64, () => scoreCall(rig, 5 * anyOf(size / 5)));
  const failure = [...outcomes.keys()].find((outcome) => !/^200 (owner|other)$/.test(outcome));
  if (failure) console.error(`At ${size} profiles, ${String(outcomes.get(failure))} answers were "${failure}"`);
  await rig.cluster?.drained();
  return perSecond;
};

/** One user enrols anew each time, so that the population stays as it is. */
const training: Measure = async ({ rig }) => {
  const [seconds, runs] = [await fits(rig, 'profile', 'sum'), await fits(rig, 'profile')];
  await rig.partner.call('POST', `${profile('returning')}/reset`);
  await rig.partner.upload('returning', history(ORIGINALS, 40));
  await rig.partner.settled('returning', 40);
  return (1000 * ((await fits(rig, 'profile', 'sum')) - seconds)) / ((await fits(rig, 'profile')) - runs);
};

async function compare(all: Sized[]): Promise<void> {
  const rows = [
    ['Scores a second', ...(await inTurn(all, LOADS, load))],
    ['Scoring after that load (MB)', ...all.map(({ rig }) => residentMegabytes(rig.running('scoring')))],
    ['Score, cache miss (ms)', ...(await inTurn(all, SAMPLES, score))],
    ['Score, cache hit (ms)', ...(await inTurn(all, SAMPLES, score))],
    ['Status (ms)', ...(await inTurn(all, SAMPLES, status))],
    ['Erasure (ms)', ...(await inTurn(all, SAMPLES, erasure))],
    ['Fitting a profile (ms)', ...(await inTurn(all, ENROLMENTS, training))],
    ...all[0].rig.processes.map(({ args }, i) => [
      `${args[0]} at the end (MB)`,
      ...all.map(({ rig }) => residentMegabytes(rig.processes[i])),
    ]),
  ];
  printTable("One user's cost", ['Profiles', ...all.map(({ size }) => size.toLocaleString('en'))], rows);
}

/** What one user costs as the store fills with others, on a cluster for each size. The largest is seeded first. */
export async function scale(sizes: number[], mongoCacheGigabytes: number, seeded: Sized[] = []): Promise<void> {
  if (sizes.length === 0) return compare(seeded);
  const size = Math.max(...sizes);
  const seedThenGoOn = async (rig: Rig): Promise<void> => {
    await enrolOriginals(rig);
    await addClones(rig, 0, size);
    // Else the first requests would wait while the seed goes to the disk.
    await rig.cluster?.mongo.members[0].command({ fsync: 1 });
    const smaller = sizes.filter((other) => other < size);
    await scale(smaller, mongoCacheGigabytes, [{ rig, size }, ...seeded]);
  };
  await withRig('cluster', seedThenGoOn, mongoCacheGigabytes);
}
