import { afterAll, beforeAll, expect, it } from 'vitest';
import { EmbeddedStore, listAll, profileKey, TABLE_NAMES, Tenants } from '#libs/store';
import { captures, eventually, profile } from './support/partner.js';
import { Serve } from './support/serve.js';

const serve = new Serve();
let partner, store, tenant;

beforeAll(async () => {
  partner = await (await serve.start()).partner('acme', '--sandbox', '--scopes', 'all');
  await partner.enrol(11);
  store = new EmbeddedStore(serve.data);
  tenant = await new Tenants(store).named('acme');
});
afterAll(async () => {
  await store.close();
  await serve.dispose();
});

/** The tables in which the text occurs, in a key or anywhere in a value, packed models included. */
async function tablesMentioning(text) {
  const mentions = (value) =>
    value instanceof Uint8Array
      ? Buffer.from(value).includes(text)
      : typeof value === 'object' && value !== null
        ? Object.values(value).some(mentions)
        : String(value).includes(text);
  const found = [];
  for (const name of TABLE_NAMES) if (mentions(await listAll(store.table(name), { prefix: '' }))) found.push(name);
  return found;
}

const userHash = (user) => profileKey(tenant, user, 'phone').split('/')[1];
const linesOf = (text) =>
  text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

it('exports a device, a user and the tenant', async () => {
  const { scoreId } = await partner.score('user-0', captures(0, 2));
  await partner.ok('POST', `${profile('user-0', 'tablet')}/captures`, { captures: captures(0, 1) });
  const device = linesOf(await partner.ok('GET', `${profile('user-0')}/export`));
  expect(device.map(({ type }) => type)).toEqual(['profile', 'model', ...Array(32).fill('capture'), 'score', 'end']);
  expect(device[2].gyroscope.z).toHaveLength(150);
  expect(device.at(-2)).toMatchObject({ userId: 'user-0', deviceId: 'phone', scoreId, captures: [{}, {}] });
  const profilesIn = async (path) =>
    linesOf(await partner.ok('GET', path)).filter(({ type }) => type === 'profile').length;
  expect([await profilesIn('/v1/users/user-0/export'), await profilesIn('/v1/tenant/export')]).toEqual([2, 12]);
});

it("erases a user from every table, the population and other people's models, with uploads in flight", async () => {
  const phone = await partner.token('user-0', { scope: 'captures' });
  const neighbour = await partner.status('user-1');
  expect(await tablesMentioning(userHash('user-0'))).toEqual(
    expect.arrayContaining(['captures', 'scores', 'models', 'populations']),
  );

  await Promise.all([partner.upload('user-0', captures(0, 100)), partner.upload('user-0', captures(0, 100))]);
  await partner.ok('DELETE', '/v1/users/user-0');
  expect((await phone.call('POST', `${profile('user-0')}/captures`, { captures: captures(0, 1) })).status).toBe(401);
  expect((await partner.score('user-0', captures(0, 1))).reasons).toEqual(['unknown-profile']);

  await partner.upload('marker', captures(0, 1));
  await partner.settled('marker', 1);
  await eventually(async () => expect(await tablesMentioning(userHash('user-0'))).toEqual(['audit', 'profiles']));
  expect(await tablesMentioning('user-0')).toEqual([]);
  const tombstone = await store.table('profiles').get(profileKey(tenant, 'user-0', 'phone'));
  expect(Object.keys(tombstone.value).sort()).toEqual(['erased', 'generation', 'purgeAt']);
  expect((await partner.call('GET', profile('user-0'))).status).toBe(404);
  expect((await partner.settled('user-1', 32)).modelVersion).toBeGreaterThan(neighbour.modelVersion);
});

it('withdraws the population model when erasure leaves too few users to replace it', async () => {
  await partner.ok('DELETE', profile('user-1'));
  await eventually(async () => {
    expect(await tablesMentioning(userHash('user-1'))).toEqual(['audit', 'profiles']);
    expect(await listAll(store.table('populationModels'), { prefix: '' })).toEqual([]);
    expect((await partner.score('user-2', captures(2, 1))).reasons).toEqual(['population-too-small']);
  });
});

it('lets an erased user enrol anew, from nothing', async () => {
  await partner.upload('user-1', captures(1, 20));
  expect(await partner.settled('user-1', 20)).toMatchObject({ state: 'ready', captures: { usable: 20 } });
});

it('gives every stored capture and score an expiry', async () => {
  for (const table of ['captures', 'scores', 'receipts', 'metrics']) {
    const rows = await listAll(store.table(table), { prefix: '' });
    expect(
      rows.filter(({ expiresAt }) => !(expiresAt < Date.now() + 181 * 86_400_000)),
      table,
    ).toEqual([]);
  }
});

it('erases the tenant, and leaves only its audit log', async () => {
  const { entries } = await partner.ok('GET', '/v1/tenant/audit');
  expect(entries.map(({ action }) => action)).toEqual(
    expect.arrayContaining(['tenant.exported', 'user.erased', 'device.erased']),
  );
  await partner.ok('DELETE', '/v1/tenant?confirm=acme');
  expect((await partner.call('GET', profile('user-2'))).status).toBe(401);
  await eventually(async () => expect(await tablesMentioning(tenant.id)).toEqual(['audit']));
});
