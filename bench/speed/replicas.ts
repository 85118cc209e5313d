import { TOPICS } from '#libs/contracts';
import type { Cluster } from '../../test/support/cluster.js';
import { kafkaIsMock } from '../../test/support/kafka.js';
import { until } from '../../test/support/servers.js';
import { ServiceProcess } from '../../test/support/service-process.js';
import { useTake } from './bodies.js';
import { uploadCall } from './fleet.js';
import { PATIENCE_MS } from './progress.js';
import { figure, printTable } from './report.js';
import type { Rig } from './rig.js';
import { millisecondsOf } from './timing.js';

const [CAPTURES, PER_UPLOAD] = [20_000, 20];
/** Outlasts the time for which replicas are frozen. */
const SESSION_TIMEOUT = { MOTIONAUTH_KAFKA_SESSION_TIMEOUT_MS: '120000' };

function denoised(replicas: ServiceProcess[]): Promise<number[]> {
  return Promise.all(
    replicas.map((each) => each.metric('motionauth_messages_consumed_total', TOPICS.rawCaptures.name)),
  );
}

async function allJoined({ kafka }: Cluster, count: number): Promise<void> {
  await until('the replicas share the partitions', async () => {
    const { groups } = await kafka.withAdmin((admin) => admin.describeGroups([`${kafka.topicPrefix}denoise`]));
    return groups[0].state === 'Stable' && groups[0].members.length === count;
  });
}

/** A backlog builds up while the replicas are frozen, so that they have the cores to themselves when they work it off. */
async function workOff(rig: Rig, replicas: ServiceProcess[], captures: number): Promise<(string | number)[]> {
  const before = await denoised(replicas);
  const done = async (): Promise<number[]> => (await denoised(replicas)).map((count, i) => count - before[i]);
  for (const replica of replicas) replica.freeze();
  for (let upload = 0; upload < captures / PER_UPLOAD; upload++) {
    const { url, body } = uploadCall(rig, `uploader-${upload}`, PER_UPLOAD);
    await rig.partner.ok('POST', new URL(url).pathname, body);
  }
  for (const replica of replicas) replica.thaw();
  const isDrained = async (): Promise<boolean> => (await done()).reduce((sum, count) => sum + count) >= captures;
  const took = await millisecondsOf(() => until('the backlog is gone', isDrained, PATIENCE_MS));
  return [replicas.length, (1000 * captures) / took, (await done()).map(figure).join(' and ')];
}

export async function replicas(rig: Rig): Promise<void> {
  const { cluster } = rig;
  if (!cluster || kafkaIsMock) throw new Error('The mock broker drops a backlog: set MOTIONAUTH_TEST_KAFKA_BROKERS');
  for (const service of rig.processes) if (service.args[0] !== 'ingest') await service.kill('SIGTERM');
  useTake(0, 0);
  const [running, rows] = [[] as ServiceProcess[], [] as (string | number)[][]];
  while (running.length < 2) {
    running.push(await new ServiceProcess(['denoise'], cluster.settings).start(SESSION_TIMEOUT));
    await allJoined(cluster, running.length);
    await workOff(rig, running, CAPTURES / 4);
    rows.push(await workOff(rig, running, CAPTURES));
  }
  await Promise.all(running.map((replica) => replica.kill('SIGTERM')));
  printTable(`Denoising a backlog of ${figure(CAPTURES)} captures`, ['Replicas', 'A second', 'Shares'], rows);
}
