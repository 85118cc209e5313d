import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { captures, eventually, profile } from './support/partner.js';
import { Serve } from './support/serve.js';

const serve = new Serve();
let victim, routes, scoreId;

beforeAll(async () => {
  victim = await (await serve.start()).partner('victim', '--scopes', 'all');
  await victim.upload('target', captures(1, 5));
  ({ scoreId } = await (
    await victim.token('target', { scope: 'score', action: 'pay' })
  ).score('target', captures(1, 1)));
  const bodies = {
    captures: { verified: true, captures: captures(2, 1) },
    score: { captures: captures(2, 1) },
    feedback: { scoreId, wasOwner: true },
    redeem: { action: 'pay' },
    forget: { since: '2020-01-01T00:00:00Z' },
    tokens: { scope: 'captures' },
  };
  // From the API's own description, so that a new route is tried without anyone having to remember it.
  const { paths } = await victim.ok('GET', '/docs/openapi.json');
  routes = Object.entries(paths).flatMap(([pattern, methods]) =>
    Object.keys(methods).map((method) => ({
      name: `${method.toUpperCase()} ${pattern.replace('/v1/users/{userId}/devices/{deviceId}', 'P')}`,
      method: method.toUpperCase(),
      path: pattern.replace('{userId}', 'target').replace('{deviceId}', 'phone').replace('{scoreId}', scoreId),
      body: bodies[pattern.split('/').at(-1)],
    })),
  );
  await victim.settled('target', 5);
});
afterAll(() => serve.dispose());

const tryRoute = (caller, { method, path, body }) => caller.call(method, path, body);

async function admitted(caller) {
  const names = [];
  for (const route of routes) if (![401, 403].includes((await tryRoute(caller, route)).status)) names.push(route.name);
  return names.sort();
}

describe('every route', () => {
  it("shows and changes nothing of another tenant's", async () => {
    const before = await victim.ok('GET', `${profile('target')}/export`);
    const rival = await serve.partner('rival', '--scopes', 'all');
    expect(routes.length).toBeGreaterThan(15);
    for (const route of routes) {
      await rival.call('DELETE', '/v1/users/target');
      const { status, body } = await tryRoute(rival, route);
      expect(status, route.name).toBeLessThan(500);
      expect(JSON.stringify(body), route.name).not.toMatch(new RegExp(`${scoreId}|"phone|victim|usable`));
    }
    expect((await rival.call('DELETE', '/v1/tenant?confirm=victim')).status).toBe(400);
    expect(await victim.ok('GET', `${profile('target')}/export`)).toBe(before);
  });

  it("refuses no key, a made-up key, a key under another tenant's name and another profile's tokens", async () => {
    const other = await serve.partner('other', '--scopes', 'all');
    const callers = [
      victim.as(''),
      victim.as(`mak.victim.${'A'.repeat(43)}`),
      victim.as(other.key.replace('other', 'victim')),
    ];
    for (const grant of [{ scope: 'captures' }, { scope: 'model' }, { scope: 'score', action: 'pay' }]) {
      callers.push(await victim.token('neighbour', grant));
    }
    for (const caller of callers) expect(await admitted(caller)).toEqual([]);
  });

  it("admits the profile's own token only where its scope is meant to go", async () => {
    expect(await admitted(await victim.token('target', { scope: 'captures' }))).toEqual(['GET P']);
    expect(await admitted(await victim.token('target', { scope: 'score', action: 'pay' }))).toEqual(['POST P/score']);
  });

  it('admits a key only within its scopes', async () => {
    expect(await admitted(await serve.partner('victim', '--scopes', 'audit'))).toEqual(['GET /v1/tenant/audit']);
    const usual = await serve.partner('usual');
    expect((await admitted(usual)).filter((name) => /DELETE|export|audit|model/.test(name))).toEqual([]);
  });
});

describe('keys', () => {
  it('are stored only as hashes', () => {
    expect(readFileSync(join(serve.data, 'store.mdb')).includes(victim.key.split('.')[2])).toBe(false);
  });

  it('rotate with an overlap, are revoked together with their tokens, and leave an audit trail', async () => {
    const old = await serve.partner('rotating', '--scopes', 'all');
    const phone = await old.token('target', { scope: 'captures' });
    const [id] = (await serve.cli('keys', 'list', '--tenant', 'rotating')).split('\t');
    const next = old.as(await serve.cli('keys', 'rotate', id, '--tenant', 'rotating'));
    const statuses = () =>
      Promise.all([old, phone, next].map(async (caller) => (await caller.call('GET', profile('target'))).status));
    expect(await statuses()).toEqual([200, 200, 200]);
    await serve.cli('keys', 'revoke', id, '--tenant', 'rotating');
    await eventually(async () => expect(await statuses()).toEqual([401, 401, 200]), 10_000);

    const { entries } = await next.ok('GET', '/v1/tenant/audit');
    expect(entries.map(({ action }) => action).sort()).toEqual([
      'key.created',
      'key.created',
      'key.revoked',
      'key.rotated',
    ]);
    expect((await next.ok('GET', `/v1/tenant/audit?after=${entries[1].id}`)).entries).toEqual(entries.slice(2));
  });

  it("cannot change a tenant's recipe or make it a sandbox", async () => {
    await expect(serve.partner('victim', '--recipe', 'hybrid')).rejects.toThrow('with the recipe fused');
    await expect(serve.partner('victim', '--sandbox')).rejects.toThrow('is not a sandbox');
  });
});
