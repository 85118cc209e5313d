import { readFileSync } from 'node:fs';
import { openStore, type Store } from '#libs/store';
import { Cluster } from '../../test/support/cluster.js';
import { Partner } from '../../test/support/partner.js';
import { Serve } from '../../test/support/serve.js';
import type { ServiceProcess } from '../../test/support/service-process.js';

export const TENANT = 'bench';

/** A running deployment with one live tenant, so with every guard on. */
export interface Rig {
  name: string;
  partner: Partner;
  store: Store;
  processes: ServiceProcess[];
  /** The process that runs this service. */
  running(service: 'denoise' | 'label-refactoring' | 'training' | 'scoring'): ServiceProcess;
  cli(...args: string[]): Promise<string>;
  cluster?: Cluster;
  data?: string;
  close(): Promise<void>;
}

const CREATE_KEY = ['keys', 'create', '--tenant', TENANT, '--scopes', 'all'];

async function startServe(): Promise<Rig> {
  const serve = await new Serve().start();
  const { data } = serve;
  const cli = (...args: string[]): Promise<string> => serve.cli(...args);
  const partner = new Partner(await cli(...CREATE_KEY), serve.url ?? '');
  const store = await openStore({ driver: 'embedded', directory: data });
  const close = (): Promise<void> => store.close().then(() => serve.dispose());
  return { name: 'serve', partner, store, processes: [serve], running: () => serve, cli, data, close };
}

async function startCluster(mongoCacheGigabytes?: number): Promise<Rig> {
  const cluster = await Cluster.start({ direct: true, mongoCacheGigabytes });
  const { services, processes } = cluster;
  const cli = (...args: string[]): Promise<string> => cluster.run(...args);
  const partner = new Partner(await cli(...CREATE_KEY), services.ingest[0].url ?? '', services.scoring[0].url);
  const store = await openStore({ driver: 'mongodb', url: cluster.mongo.url });
  const close = (): Promise<void> => store.close().then(() => cluster.close());
  return {
    name: 'cluster',
    partner,
    store,
    processes,
    running: (service) => services[service][0],
    cli,
    cluster,
    close,
  };
}

export async function withRig(
  setUp: 'serve' | 'cluster',
  work: (rig: Rig) => Promise<void>,
  mongoCacheGigabytes?: number,
): Promise<void> {
  const rig = await (setUp === 'serve' ? startServe() : startCluster(mongoCacheGigabytes));
  const forgetLogs = setInterval(() => rig.processes.forEach(({ output }) => (output.length = 0)), 1000);
  try {
    await work(rig);
  } finally {
    clearInterval(forgetLogs);
    await rig.close();
  }
}

/** Runs `work`, and resolves to the most memory that each process held meanwhile. */
export async function peakMegabytes(processes: ServiceProcess[], work: () => Promise<unknown>): Promise<number[]> {
  let peaks = processes.map(residentMegabytes);
  const watch = setInterval(
    () => (peaks = peaks.map((peak, i) => Math.max(peak, residentMegabytes(processes[i])))),
    100,
  );
  await work().finally(() => clearInterval(watch));
  return peaks;
}

/** Resident memory without mapped files, such as the embedded store, whose pages the kernel can take back. */
export function residentMegabytes({ pid }: ServiceProcess): number {
  return Number(/^RssAnon:\s+(\d+) kB/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) / 1024;
}
