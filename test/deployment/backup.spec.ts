import { expect, it, onTestFinished, vi } from 'vitest';
import { ClusterPartner } from '../support/cluster-partner.js';
import { Cluster, clusterMissing } from '../support/cluster.js';
import { captures, history, Partner } from '../support/partner.js';
import { Serve } from '../support/serve.js';
import { describeWith } from '../support/skip.js';
import { missing, read, run, temporaryFolders } from './support/tools.js';

vi.setConfig({ testTimeout: 400_000 });

const folder = temporaryFolders();

/** Runs the line of docs/operations.md that begins so. */
function follow(beginning: string, cwd: string, variables: Record<string, string>): Promise<string> {
  const line = read('docs/operations.md')
    .split('\n')
    .find((candidate) => candidate.startsWith(beginning));
  return run(['sh', '-uc', line], { cwd, env: { PATH: process.env.PATH, ...variables } });
}

/** Resolves to a check, for after the restore, that the key, the answers and the models are the same and learning goes on. */
async function fill(partner: Partner) {
  await partner.enrol(10, 20);
  const [status, scored] = [await partner.status('user-0'), captures(0, 1)];
  const { scoreId, risk } = await partner.score('user-0', scored);
  return async (restored: Partner) => {
    expect(await restored.status('user-0')).toEqual(status);
    expect(await restored.ok('GET', `/v1/users/user-0/devices/phone/scores/${scoreId}`)).toMatchObject({ risk });
    expect((await restored.score('user-0', scored, 'lenient')).reasons).toEqual(['replay']);
    expect((await restored.score('user-0', captures(0, 1))).modelVersion).toBe(status.modelVersion);
    await restored.upload('user-0', history(0, 10));
    expect((await restored.settled('user-0', 30)).modelVersion).toBeGreaterThan(status.modelVersion);
  };
}

it("restores `serve`'s data directory", async () => {
  const [original, restored, backups] = [new Serve(), new Serve(), folder()];
  onTestFinished(() => Promise.all([original.dispose(), restored.dispose()]));
  const partner = await (await original.start()).partner('acme');
  const check = await fill(partner);
  await original.kill('SIGTERM');
  await follow('tar -czf', backups, { DATA: original.data });
  await follow('tar -xzf', backups, { DATA: restored.data });
  await check(new Partner(partner.key, (await restored.start()).url));
});

describeWith([...clusterMissing, ...missing('mongodump', 'mongorestore')], 'a dump of MongoDB', () => {
  const serverOf = ({ mongo }: Cluster) => ({ SERVER: mongo.url.replace('/motionauth?', '/?') });

  it('taken while the services run, is restored beside an empty Kafka', async () => {
    const backups = folder();
    const original = await Cluster.start();
    let key, check;
    try {
      const partner = await original.partner('acme');
      [key, check] = [partner.key, await fill(partner)];
      await follow('mongodump', backups, serverOf(original));
    } finally {
      await original.close();
    }

    const restored = await Cluster.start();
    onTestFinished(() => restored.close());
    expect(await restored.run('tenants', 'list')).toBe('');
    await Promise.all(restored.processes.map((service) => service.kill('SIGTERM')));
    await follow('mongorestore', backups, serverOf(restored));
    await Promise.all(restored.processes.map(async (service) => (await service.start()).ready()));
    await check(new ClusterPartner(restored, key));
  });
});
