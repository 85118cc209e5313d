import { expect, it, onTestFailed, onTestFinished } from 'vitest';
import { Cluster, clusterMissing } from '../support/cluster.js';
import { captures, eventually } from '../support/partner.js';
import { describeWith } from '../support/skip.js';
import { Faults } from './faults.js';
import { reconcile } from './reconcile.js';
import { Traffic } from './traffic.js';

const isShort = import.meta.env.MODE === 'short';
const ROUNDS = isShort ? 1 : 4;
/** Enough that no profile fills up, and starts to evict, before the drill ends. */
const PEOPLE = Array.from({ length: isShort ? 13 : 25 }, (_, i) => i + 1);

function tallyWarnings(cluster: Cluster): string {
  const counts = {};
  // A kill can cut a line short.
  for (const line of cluster.logged('"level":"warn"').filter((each) => each.endsWith('}'))) {
    const { msg, reason } = JSON.parse(line);
    const warning = reason ? `${msg}: ${reason}` : msg;
    counts[warning] = (counts[warning] ?? 0) + 1;
  }
  return JSON.stringify(counts, null, 2);
}

describeWith(clusterMissing, 'the fault drill, on simulated people', () => {
  it('loses no accepted capture, counts none twice, and leaves every profile ready', async () => {
    const started = Date.now();
    const say = (text: string) => console.log(`${((Date.now() - started) / 1000).toFixed(0).padStart(4)} s  ${text}`);
    const cluster = await Cluster.start({ replicas: 2, mongoMembers: 3 });
    onTestFinished(() => cluster.close());
    onTestFailed(() => console.log(cluster.logged('"level":"error"').slice(-20).join('\n')));
    const partner = await cluster.partner('drill');
    const traffic = new Traffic(partner, PEOPLE);
    const faults = new Faults(cluster);

    for (let round = 0; round < ROUNDS; round++) {
      say(`round ${round + 1} of ${ROUNDS}: kill -9 a replica of each service`);
      await faults.killOneOfEach(round);
      say('inject duplicates and garbage');
      await faults.injectDuplicatesAndGarbage();
      say("kill MongoDB's primary, and label refactoring with a batch in hand");
      await faults.killPrimary();
      for (const how of ['refuse', 'silence'] as const) {
        say(`cut the broker connection (${how})`);
        await faults.cutBroker(how);
      }
    }
    say('kill -9 a replica of each service, and let the pipeline settle');
    await faults.killOneOfEach(ROUNDS);
    await traffic.stop();
    await cluster.drained(300_000);
    // Draining one topic can fill the one after it.
    await cluster.drained(300_000);

    say(`warnings: ${tallyWarnings(cluster)}`);
    const { lost, miscounted } = await reconcile(cluster, partner, 'drill', traffic.accepted);
    const accepted = [...traffic.accepted.values()].flat().length;
    say(`${accepted} captures accepted, ${lost.length} lost, ${miscounted.length} profiles miscounted`);
    say(`${traffic.refusals} requests refused, ${faults.duplicates} duplicates, kills ${JSON.stringify(faults.kills)}`);
    expect({ lost, miscounted }).toEqual({ lost: [], miscounted: [] });

    for (const person of PEOPLE) {
      const user = `user-${person}`;
      const isReady = { state: 'ready', training: 'idle' };
      await eventually(async () => expect(await partner.status(user)).toMatchObject(isReady), 300_000);
      expect(await partner.score(user, captures(person, 1))).toMatchObject({ reasons: [] });
    }
    say(`all ${PEOPLE.length} profiles are ready, and score`);

    const letters = (await cluster.run('dead-letters', 'list')).split('\n').map((line) => JSON.parse(line).key);
    expect(letters).toEqual(expect.arrayContaining(faults.garbage));
    expect(letters.filter((key) => !key.startsWith('garbage'))).toEqual([]);
    expect(traffic.unexpected).toEqual([]);
    expect(cluster.processes.flatMap(({ crashes }) => crashes)).toEqual([]);
    expect(cluster.logged('Retention deleted')).toEqual([]);
  });
});
