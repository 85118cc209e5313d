import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { PassThrough, Transform } from 'node:stream';
import { promisify } from 'node:util';
import { expect, it, onTestFinished } from 'vitest';
import { TOPICS } from '#libs/contracts';
import { lagOf } from '#libs/messaging';
import { Cluster, clusterMissing } from '../support/cluster.js';
import { kafkaIsMock } from '../support/kafka.js';
import { startProxy } from '../support/proxy.js';
import { Serve } from '../support/serve.js';
import { until } from '../support/servers.js';
import { describeWith } from '../support/skip.js';

const TRIAL = '../shared/tools/partner-trial.mjs';
const DATA_SET = process.env.MOTIONAUTH_TRIAL_DATA ?? '../shared/data/taps';
const MAX_EER = process.env.MOTIONAUTH_TRIAL_MAX_EER ?? '7';
/** With an upload of 50 on top, this stays under the mock's 5 MiB even if one partition gets it all. */
const MAX_BACKLOG = 100;

const dataMissing = [TRIAL, DATA_SET].map((path) => (existsSync(path) ? undefined : `${path} is not there`));

/** Resolves to the equal error rate in percent, and rejects if the trial fails. */
async function trial(label: string, key: string, ingest: string, scoring: string): Promise<number> {
  const { stdout } = await promisify(execFile)(process.execPath, [TRIAL, DATA_SET, key, ingest, scoring, MAX_EER]);
  console.log(`${label}: ${stdout.trim()}`);
  return Number(/^EER ([\d.]+)%/.exec(stdout)[1]);
}

/**
 * The mock cluster drops a partition's oldest records past 5 MiB, read or not, so uploads wait here for the consumers.
 * A drop could not pass unseen: the trial waits until every capture is counted.
 */
async function pacedUrl(cluster: Cluster): Promise<string> {
  const backlog = async () =>
    (await lagOf(cluster.log, [TOPICS.rawCaptures, TOPICS.cleanCaptures])).reduce((sum, lag) => sum + lag.messages, 0);
  const pace = (chunk: Buffer, _, done) => {
    if (chunk.toString('latin1', 0, 5) !== 'POST ') done(null, chunk);
    else
      until('the backlog is short', async () => (await backlog()) <= MAX_BACKLOG).then(() => done(null, chunk), done);
  };
  const filters = () => ({ requests: new Transform({ transform: pace }), responses: new PassThrough() });
  const proxy = await startProxy('127.0.0.1', Number(new URL(cluster.services.ingest[0].url).port), { filters });
  onTestFinished(() => proxy.close());
  return `http://127.0.0.1:${proxy.port}`;
}

async function onFiveProcesses(): Promise<number> {
  const cluster = await Cluster.start();
  try {
    const ingest = kafkaIsMock ? await pacedUrl(cluster) : cluster.services.ingest[0].url;
    const rate = await trial(
      'five processes',
      (await cluster.partner('trial')).key,
      ingest,
      cluster.services.scoring[0].url,
    );
    expect(cluster.logged('"level":"error"')).toEqual([]);
    return rate;
  } finally {
    await cluster.close();
  }
}

async function onServe(): Promise<number> {
  const serve = await new Serve().start();
  onTestFinished(() => serve.dispose());
  return trial('serve', (await serve.partner('trial', '--sandbox')).key, serve.url, serve.url);
}

describeWith([...clusterMissing, ...dataMissing], 'the partner trial', () => {
  it('passes on five processes, within one point of serve', async () => {
    expect(Math.abs((await onFiveProcesses()) - (await onServe()))).toBeLessThanOrEqual(1);
  });
});
