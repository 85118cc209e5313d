import { text } from 'node:stream/consumers';
import { afterAll, afterEach, beforeAll, describe, expect, it, vi } from 'vitest';
import { DAY } from '#libs/contracts';
import { MotionAuthClient, OfflineScorer } from '#libs/sdk';
import { captures, eventually, profile } from './support/partner.js';
import { Serve } from './support/serve.js';
import { memoryStorage, Phone } from '../libs/sdk/src/device/testing/phone.js';

const serve = new Serve();
let partner, client, signingKey;

beforeAll(async () => {
  await serve.start();
  partner = await serve.partner('bank', '--scopes', 'all');
  client = new MotionAuthClient({ url: serve.url, apiKey: partner.key, scoreTimeoutMs: 30_000 });
  await partner.enrol(11, 24);
  signingKey = await client.signingKey();
});
afterAll(() => serve.dispose());
afterEach(() => vi.restoreAllMocks());

async function phoneOf(userId, { storage = memoryStorage(), key = signingKey, online = true } = {}) {
  const statuses = [];
  const network = { online };
  const phone = new Phone({
    url: serve.url,
    userId,
    storage,
    kinds: [],
    source: { subscribe: () => ({ setInterval() {}, stop() {} }) },
    getToken: async (scope) => (await client.profile(userId, 'phone').mintToken({ scope })).token,
    async fetch(url, init) {
      if (!network.online) throw new TypeError('Failed to fetch');
      const response = await fetch(url, init);
      statuses.push(response.status);
      return response;
    },
  });
  const offline = new OfflineScorer(phone.device, { signingKey: key });
  await phone.device.grantConsent();
  return { phone, offline, storage, statuses, network, ready: await offline.refresh() };
}

describe('the server-side client', () => {
  it('reaches the routes of a score', async () => {
    const owner = client.profile('user-7', 'phone');
    const { scoreId, risk } = await owner.score(captures(7, 1));
    await owner.feedback(scoreId, { wasOwner: false });
    expect(await owner.pastScore(scoreId)).toMatchObject({ risk, wasOwner: false });
    expect((await owner.metrics()).observed.refuted).toBe(1);
    await expect(owner.redeem(scoreId, 'pay')).rejects.toMatchObject({ code: 'score-not-redeemable' });
    expect((await owner.model()).length).toBeGreaterThan(64);
  });

  it('reaches the routes of a user and a tenant', async () => {
    const shop = new MotionAuthClient({ url: serve.url, apiKey: (await serve.partner('shop', '--scopes', 'all')).key });
    const [user, phone] = [shop.user('a/b?'), shop.profile('a/b?', '%2e%2e')];
    await phone.upload(captures(0, 1));
    expect(await user.devices()).toMatchObject([{ deviceId: '%2e%2e' }]);
    expect((await phone.status('tap')).state).toBe('enrolling');
    for (const download of [() => phone.export(), () => user.export(), () => shop.exportTenant()]) {
      expect(await text(await download())).toMatch(/^{"userId":"a\/b\?".*{"type":"end"}\n$/s);
    }
    await phone.forget(new Date(0));
    await phone.erase();
    await user.erase();
    const actions = [];
    for await (const { action } of shop.auditLog()) actions.push(action);
    expect(actions.slice(-3).sort()).toEqual(['device.erased', 'profile.forgot', 'user.erased']);
    await shop.eraseTenant({ confirm: 'shop' });
    await expect(user.devices()).rejects.toMatchObject({ code: 'unauthenticated' });
  });
});

describe('an offline answer', () => {
  it("is the server's, marked advisory", async () => {
    const { offline } = await phoneOf('user-0');
    const decisions = new Set();
    for (const [i, strictness] of ['balanced', 'lenient', 'balanced', 'lenient', 'balanced', 'lenient'].entries()) {
      const some = captures(i % 2 ? 0 : 100 + i, 1 + i);
      const { risk, decision, modelVersion } = await client.profile('user-0', 'phone').score(some, { strictness });
      const answer = await offline.score(some, { strictness });
      expect(answer).toMatchObject({ advisory: true, decision, modelVersion, reasons: [] });
      expect(Math.abs(answer.risk - risk)).toBeLessThan(1e-4);
      decisions.add(decision);
    }
    expect(decisions).toEqual(new Set(['owner', 'other']));
  });

  it("is inconclusive where the server's is", async () => {
    const { offline } = await phoneOf('user-1');
    const [{ accelerometer }] = captures(1, 1);
    const lying = { ...accelerometer, y: accelerometer.x.map(() => 0), z: accelerometer.x.map(() => 9.8) };
    for (const [changes, strictness, reason] of [
      [{}, 'strict', 'strict-needs-more-users'],
      [{ gyroscope: undefined }, 'balanced', 'missing-sensor'],
      [{ accelerometer: { ...lying, x: lying.x.map((x) => x / 10) } }, 'balanced', 'flat'],
    ]) {
      const some = captures(1, 1, changes);
      const expected = { decision: 'inconclusive', risk: null, reasons: [reason] };
      expect(await partner.score('user-1', some, strictness)).toMatchObject(expected);
      expect(await offline.score(some, { strictness })).toMatchObject(expected);
    }
  });
});

describe('the bundle', () => {
  it('is downloaded once, outlasts a restart without a network, and expires', async () => {
    const { offline, statuses, storage } = await phoneOf('user-2');
    await offline.refresh();
    expect(statuses).toEqual([200, 304]);
    const restarted = await phoneOf('user-2', { storage, online: false });
    expect((await restarted.offline.score(captures(2, 1))).risk).toEqual(expect.any(Number));
    vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 6 * DAY);
    expect((await restarted.offline.score(captures(2, 1))).reasons).toEqual(['model-expired']);
  });

  it("is refused under another tenant's key, and on another user's phone", async () => {
    const rival = await serve.partner('rival', '--scopes', 'model');
    const pinned = await phoneOf('user-2', { key: (await rival.ok('GET', '/v1/signing-key')).publicKey });
    expect([pinned.ready, pinned.phone.errors]).toEqual([false, ['bad-signature']]);

    const [stored] = (await phoneOf('user-2')).storage.items.values();
    const moved = await phoneOf('user-3', { storage: { getItem: () => stored }, online: false });
    expect([moved.ready, moved.phone.errors]).toEqual([false, ['wrong-profile', 'unavailable']]);
  });

  it.each([
    ['consent is withdrawn', 'user-4', (phone) => phone.device.withdrawConsent()],
    ['the profile is reset', 'user-5', () => client.profile('user-5', 'phone').reset()],
    ['the profile is locked', 'user-6', () => eventually(lock)],
  ])('leaves the phone when %s', async (_, user, cause) => {
    const { phone, offline, storage, ready } = await phoneOf(user);
    await cause(phone);
    expect([ready, await offline.refresh(), storage.items.size]).toEqual([true, false, 0]);
    expect((await offline.score(captures(0, 1))).reasons).toEqual(['no-model']);
  });

  async function lock() {
    expect((await partner.score('user-6', captures(0, 5))).reasons).toEqual(['locked']);
  }

  it('needs its own scope', async () => {
    const callers = [await serve.partner('bank'), await partner.token('user-0', { scope: 'captures' })];
    for (const caller of callers) expect((await caller.call('GET', `${profile('user-0')}/model`)).status).toBe(403);
  });

  it('is not to be had for another kind or recipe, or while scoring is suspended', async () => {
    const refusal = (detail) => ({ code: 'model-not-available', detail: expect.stringContaining(detail) });
    const ask = async (caller, query = '') => (await caller.call('GET', `${profile('user-0')}/model${query}`)).body;
    expect(await ask(partner, '?kind=tap')).toMatchObject(refusal('"tap"'));
    const hybrid = await serve.partner('paper', '--recipe', 'hybrid', '--scopes', 'model');
    expect(await ask(hybrid)).toMatchObject(refusal('"hybrid"'));
    await serve.cli('tenants', 'suspend-scoring', '--tenant', 'bank');
    await eventually(async () => expect(await ask(partner)).toMatchObject(refusal('suspended')));
  });
});
