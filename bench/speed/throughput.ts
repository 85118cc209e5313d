import { fork } from 'node:child_process';
import { once } from 'node:events';
import { kafkaIsMock } from '../../test/support/kafka.js';
import { history } from '../../test/support/partner.js';
import { end, owned, until } from '../../test/support/servers.js';
import { bodyOf } from './bodies.js';
import { addClones, anyOf, enrolOriginals, scoreCall, uploadCall } from './fleet.js';
import { atRate, LOAD_HEADER, loadRow, saturate, type Call, type LoadResult } from './load.js';
import { allStored, capturesCounted, fits, PATIENCE_MS } from './progress.js';
import { printTable } from './report.js';
import { residentMegabytes, type Rig } from './rig.js';
import { millisecondsOf } from './timing.js';

const [PROFILES, TRAINABLE, SECONDS, CONNECTIONS] = [2000, 1000, 15, 64];

async function emptyRoute(): Promise<LoadResult> {
  const server = owned(fork('bench/speed/empty-route.js'));
  const [url] = (await once(server, 'message')) as [string];
  const call = (): Call => ({ url, key: 'none', body: bodyOf(0, 1) });
  await saturate(2, CONNECTIONS, call);
  return saturate(5, CONNECTIONS, call).finally(() => end(server));
}

async function cpuSeconds({ processes }: Rig): Promise<number[]> {
  return Promise.all(processes.map((service) => service.metric('process_cpu_seconds_total')));
}

async function printCosts(rig: Rig, before: number[], count: number, unit: string): Promise<void> {
  const after = await cpuSeconds(rig);
  const rows = rig.processes.map((service, i) => [
    service.args[0],
    (1000 * (after[i] - before[i])) / count,
    residentMegabytes(service),
  ]);
  printTable(`Cost of each ${unit} on ${rig.name}`, ['Process', 'CPU (ms)', 'Resident memory (MB)'], rows);
}

async function pipeline(rig: Rig, perUpload: number): Promise<(string | number)[]> {
  const [counted, before] = [await capturesCounted(rig), await cpuSeconds(rig)];
  let sent = 0;
  const took = await millisecondsOf(async () => {
    const { latencies } = await saturate(8, 16, () =>
      uploadCall(rig, `uploader-${perUpload}-${anyOf(200)}`, perUpload),
    );
    sent = latencies.length * perUpload;
    await allStored(rig, counted + sent);
  });
  await printCosts(rig, before, sent, `capture, in uploads of ${perUpload},`);
  return [perUpload, sent, (1000 * sent) / took];
}

/** Ten newcomers send 1,000 captures at once. That brings their own training, then a population fit, then its rollout. */
async function whileTraining(rig: Rig, load: () => Promise<LoadResult>): Promise<(string | number)[][]> {
  const counted = async (name: string): Promise<(string | number)[]> => {
    const before = await fits(rig, 'profile');
    const result = await load();
    result.outcomes.set('profiles trained', (await fits(rig, 'profile')) - before);
    return loadRow(name, result);
  };
  await addClones(rig, PROFILES, PROFILES + TRAINABLE, 'trainable');
  const fitted = await fits(rig, 'population');
  for (let person = 100; person < 110; person++) await rig.partner.upload(`user-${person}`, history(person, 100));
  const burst = await counted('The same, through a burst of enrolments');
  await until('a rollout starts', async () => (await fits(rig, 'population')) > fitted, PATIENCE_MS);
  return [burst, await counted('The same, while training runs')];
}

export async function throughput(rig: Rig): Promise<void> {
  await enrolOriginals(rig);
  await addClones(rig, 0, PROFILES);
  const call = (): Call => scoreCall(rig, anyOf(PROFILES));
  await saturate(SECONDS, CONNECTIONS, call);
  const before = await cpuSeconds(rig);
  const full = await saturate(SECONDS, CONNECTIONS, call);
  await printCosts(rig, before, full.latencies.length, 'score');
  const atHalf = (): Promise<LoadResult> => atRate(SECONDS, full.perSecond / 2, call);
  const scores = [
    loadRow('An empty Nest route', await emptyRoute()),
    loadRow(`${CONNECTIONS} connections`, full),
    loadRow('One connection', await saturate(5, 1, call)),
    loadRow('Half the full rate', await atHalf()),
  ];

  // The mock broker drops a backlog of over 5 MiB a partition, and the rest builds a larger one.
  if (!rig.cluster || !kafkaIsMock) {
    const rows = [await pipeline(rig, 10), await pipeline(rig, 1)];
    printTable(`From upload to store on ${rig.name}`, ['Captures in an upload', 'Captures', 'A second'], rows);
    scores.push(...(await whileTraining(rig, atHalf)));
  }
  printTable(`Scores over HTTP on ${rig.name}, for ${PROFILES} profiles`, LOAD_HEADER, scores);
}
