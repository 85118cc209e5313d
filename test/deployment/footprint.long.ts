// The memory and CPU time of each service, which the chart's requests and limits rest on. It reads /proc, so Linux only.
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it, onTestFinished } from 'vitest';
import { MAX_UPLOADED_CAPTURES } from '#libs/contracts';
import { SAMPLED_USERS } from '#libs/store';
import { Cluster, SERVICES } from '../support/cluster.js';
import { captures, history } from '../support/partner.js';
import { until } from '../support/servers.js';

/** With SAMPLED_USERS, this makes the largest population fit there is. */
const CAPTURES_EACH = 40;
const RETRAINED = 20;
const SCORES = 2000;
const PATIENCE = 3_000_000;

/** Three sensors at 500 Hz with every digit, which is as large as a real capture gets. */
function largest(capture) {
  const t = Array.from({ length: 1500 }, (_, i) => 2 * i + Math.random());
  const stretch = (values) => t.map((_, i) => values[Math.floor((i / t.length) * values.length)] + Math.random() / 1e3);
  const dense = ({ x, y, z }) => ({ t, x: stretch(x), y: stretch(y), z: stretch(z) });
  const accelerometer = dense(capture.accelerometer);
  return { ...capture, accelerometer, gyroscope: dense(capture.gyroscope), gravity: accelerometer };
}

it('measures the five services on simulated people', async () => {
  const cluster = await Cluster.start({ settings: { MOTIONAUTH_WORKERS: '2', MOTIONAUTH_TRUST_WINDOW_HOURS: '0' } });
  onTestFinished(() => cluster.close());
  const partner = await cluster.partner('acme');
  const people = [...Array(SAMPLED_USERS).keys()];
  const spent = {};

  async function phase(title: string, work: () => Promise<unknown>) {
    await work();
    await cluster.drained(PATIENCE);
    const rows = {};
    for (const name of SERVICES) {
      const [service] = cluster.services[name];
      const seconds = await service.metric('process_cpu_seconds_total');
      const { pid } = service['child'];
      const kilobytes = Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]);
      rows[name] = {
        'CPU s': +(seconds - (spent[name] ?? 0)).toFixed(1),
        'peak MiB so far': Math.round(kilobytes / 1024),
      };
      spent[name] = seconds;
    }
    console.log(title);
    console.table(rows);
  }

  async function trained(some: number[]) {
    for (const person of some) {
      const isDone = async () => {
        const { state, training } = await partner.status(`user-${person}`);
        return (state === 'ready' && training === 'idle') || sleep(2000, false);
      };
      await until(`user-${person} is trained`, isDone, PATIENCE);
    }
  }

  await phase('Start', () => cluster.run('tenants', 'pause-learning', '--tenant', 'acme'));
  await phase(`Upload ${CAPTURES_EACH} captures for each of ${people.length} users`, async () => {
    for (const person of people) {
      await partner.upload(`user-${person}`, history(person, CAPTURES_EACH));
      // The mock broker keeps only 5 MiB a partition.
      if (person % 8 === 0) await cluster.drained(PATIENCE);
    }
  });
  await phase('Fit the population, and train every profile', async () => {
    await cluster.run('tenants', 'resume-learning', '--tenant', 'acme');
    await trained(people);
    console.log(await cluster.run('tenants', 'list'));
  });
  await phase(`Label 20 unverified captures and retrain, for each of ${RETRAINED} users`, async () => {
    const some = people.slice(0, RETRAINED);
    for (const person of some) await partner.upload(`user-${person}`, captures(person, 20), false);
    await cluster.drained(PATIENCE);
    await trained(some);
  });
  await phase(`Score ${SCORES} captures, 20 at a time`, async () => {
    for (let done = 0; done < SCORES; done += 20) {
      const batch = people.slice(done % people.length).slice(0, 20);
      const answers = await Promise.all(batch.map((person) => partner.score(`user-${person}`, captures(person, 1))));
      expect(answers.filter(({ risk }) => risk === null).length).toBeLessThan(5);
    }
  });
  await phase('Take four of the largest uploads at once', () =>
    Promise.all(
      people.slice(0, 4).map(async (person) => {
        const body = { verified: true, captures: captures(person, MAX_UPLOADED_CAPTURES).map(largest) };
        const { status } = await partner.call('POST', `/v1/users/large-${person}/devices/phone/captures`, body);
        expect([202, 503]).toContain(status);
      }),
    ),
  );
});
