import { fork } from 'node:child_process';
import { once } from 'node:events';
import { kafkaIsMock } from '../../test/support/kafka.js';
import { history } from '../../test/support/partner.js';
import { end, owned, until } from '../../test/support/servers.js';
import { bodyOf } from './bodies.js';
import { addClones, anyOf, ORIGINALS, scoreCall, uploadCall } from './fleet.js';
import { atRate, describeOutcomes, saturate, type Call, type LoadResult } from './load.js';
import { millisecondsOf, printTable, quantile } from './report.js';
import { residentMegabytes, type Rig } from './rig.js';

const [PROFILES, SECONDS, CONNECTIONS] = [2000, 10, 64];

export const LOAD_HEADER = ['Load', 'A second', 'p50 (ms)', 'p99 (ms)', 'Answers'];

export function loadRow(name: string, result: LoadResult): (string | number)[] {
  const { perSecond, latencies } = result;
  const [p50, p99] = latencies.length > 0 ? [quantile(latencies, 0.5), quantile(latencies, 0.99)] : ['', ''];
  return [name, perSecond, p50, p99, describeOutcomes(result)];
}

async function emptyRoute(): Promise<LoadResult> {
  const server = owned(fork('bench/speed/empty-route.js'));
  const [url] = (await once(server, 'message')) as [string];
  const call = (): Call => ({ url, key: 'none', body: bodyOf(0, 1) });
  await saturate(2, CONNECTIONS, call);
  return saturate(SECONDS / 2, CONNECTIONS, call).finally(() => end(server));
}

/** Newcomers enrol just before, which brings their own training, a population fit and its rollout. */
async function whileTraining(rig: Rig, load: () => Promise<LoadResult>): Promise<LoadResult> {
  const jobs = (): Promise<number> => rig.running('training').metric('motionauth_training_duration_seconds_count');
  for (let person = 100; person < 110; person++) await rig.partner.upload(`user-${person}`, history(person, 100));
  const before = await jobs();
  const result = await load();
  result.outcomes.set('models trained', (await jobs()) - before);
  return result;
}

async function cpuSeconds({ processes }: Rig): Promise<number[]> {
  return Promise.all(processes.map((service) => service.metric('process_cpu_seconds_total')));
}

async function scoring(rig: Rig): Promise<void> {
  const call = (): Call => scoreCall(rig, anyOf(PROFILES));
  await saturate(SECONDS / 2, CONNECTIONS, call);
  const before = await cpuSeconds(rig);
  const full = await saturate(SECONDS, CONNECTIONS, call);
  await printCosts(rig, before, full.latencies.length, 'score');
  const atHalf = (): Promise<LoadResult> => atRate(SECONDS, full.perSecond / 2, call);
  printTable(`Scores over HTTP on ${rig.name}, for ${PROFILES} profiles`, LOAD_HEADER, [
    loadRow(`${CONNECTIONS} connections`, full),
    loadRow('Half that rate', await atHalf()),
    loadRow('Half that rate, while training', await whileTraining(rig, atHalf)),
    loadRow('An empty Nest route', await emptyRoute()),
  ]);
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

export const capturesCounted = (rig: Rig): Promise<number> =>
  rig.running('label-refactoring').metric('motionauth_captures_total');

async function pipeline(rig: Rig, perUpload: number): Promise<(string | number)[]> {
  const [counted, before] = [await capturesCounted(rig), await cpuSeconds(rig)];
  let sent = 0;
  const took = await millisecondsOf(async () => {
    const { latencies } = await saturate(SECONDS / 2, 16, () =>
      uploadCall(rig, `uploader-${perUpload}-${anyOf(200)}`, perUpload),
    );
    sent = latencies.length * perUpload;
    await until('all are stored', async () => (await capturesCounted(rig)) >= counted + sent, 300_000);
  });
  await printCosts(rig, before, sent, `capture, in uploads of ${perUpload},`);
  return [perUpload, sent, (1000 * sent) / took];
}

export async function throughput(rig: Rig): Promise<void> {
  await rig.partner.enrol(ORIGINALS);
  await addClones(rig, 0, PROFILES);
  await scoring(rig);
  // The mock broker drops a backlog of over 5 MiB a partition, and this builds a larger one.
  if (rig.cluster && kafkaIsMock) return;
  await rig.partner.settled('user-109', 100);
  const rows = [await pipeline(rig, 10), await pipeline(rig, 1)];
  printTable(`From upload to store on ${rig.name}`, ['Captures in an upload', 'Captures', 'A second'], rows);
}
