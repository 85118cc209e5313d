import { mongo } from 'mongoose';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { mongoMissing, startMongo } from '../../../../test/support/mongo.js';
import { until } from '../../../../test/support/servers.js';
import { describeWith } from '../../../../test/support/skip.js';
import { openStore, StoreUnavailableError } from '../index.js';
import { storeContract } from '../testing/store-contract.js';

describeWith([mongoMissing], 'the MongoDB store', () => {
  let server, store, client, database;

  beforeAll(async () => {
    server = await startMongo();
    store = await openStore({ driver: 'mongodb', url: server.url });
    await store.migrate();
    client = new mongo.MongoClient(server.url);
    database = client.db();
  });

  afterAll(async () => {
    await Promise.all([store.close(), client.close()]);
    await server.close();
  });

  storeContract(() => ({
    store,
    setFormat: (_id, format) => database.collection('profiles').updateOne({ _id }, { $set: { format } }),
  }));

  it('writes rows that a shell can query, and that the TTL index covers', async () => {
    await store.table('scores').put([{ key: 'k', value: { answer: { risk: 0.5 } }, expiresAt: 4e12 }]);
    const scores = database.collection('scores');
    expect(await scores.findOne({ 'value.answer.risk': 0.5 })).toMatchObject({ _id: 'k', expiresAt: new Date(4e12) });
    expect(await scores.indexes()).toContainEqual(
      expect.objectContaining({ key: { expiresAt: 1 }, expireAfterSeconds: 0 }),
    );
  });

  it('names _id in every query, and answers it from an index without reading other rows', async () => {
    const table = store.table('captures');
    const later = Date.now() + 3600_000;
    const row = (i) => ({ key: `t/${1000 + i}`, value: i, dueAt: i % 100 === 0 ? i : later, expiresAt: later });
    await table.put(Array.from({ length: 1000 }, (_, i) => row(i)));
    await table.put(Array.from({ length: 100 }, (_, i) => ({ key: `backlogged/${i}`, value: i, dueAt: i })));

    await database.command({ profile: 2 });
    const { stamp } = await table.get('t/1001');
    await table.getMany(['t/1002', 't/1900']);
    await table.list({ prefix: 't/', after: 't/1500' }, 5);
    await table.due('t', Date.now(), 5);
    await table.replace(row(1), stamp);
    await table.insert([row(2), row(1000)]);
    await table.put([row(3)]);
    await table.delete(['t/1004']);
    await table.deleteRange({ prefix: 't/170' });
    await database.command({ profile: 0 });

    const profiled = await database.collection('system.profile').find({ ns: 'motionauth.captures' }).toArray();
    // Inserts examine nothing, and a write that collides does not say what it examined.
    const queries = profiled.filter(({ keysExamined }) => keysExamined !== undefined);
    expect(queries.length).toBeGreaterThanOrEqual(9);
    for (const { command, planSummary, docsExamined, keysExamined, hasSortStage } of queries) {
      expect(command.filter ?? command.q).toHaveProperty('_id');
      expect(planSummary).toMatch(/IXSCAN|IDHACK/);
      expect(Math.max(docsExamined, keysExamined)).toBeLessThanOrEqual(12);
      expect(hasSortStage).toBeUndefined();
    }
  });

  it.each([
    ['dead', (mongod) => mongod.kill(), (mongod) => mongod.start()],
    ['silent', (mongod) => mongod.freeze(), (mongod) => mongod.thaw()],
  ])('fails soon when the server is %s, then at once, and recovers', async (key, fail, recover) => {
    const table = store.table('audit');
    await table.put([{ key, value: 'kept' }]);
    await fail(server.members[0]);
    const started = Date.now();
    await expect(table.get(key)).rejects.toThrow(StoreUnavailableError);
    expect(Date.now() - started).toBeLessThan(4000);
    await until('the outage is known', () => Promise.race([store.ping().catch(() => true), new Promise(setImmediate)]));

    const latecomer = await openStore({ driver: 'mongodb', url: server.url });
    await expect(latecomer.table('audit').insert([{ key, value: 0 }])).rejects.toThrow(StoreUnavailableError);
    await recover(server.members[0]);
    for (const each of [store, latecomer]) {
      expect((await until('the store is back', () => each.table('audit').get(key))).value).toBe('kept');
    }
    await latecomer.close();
  });
});
