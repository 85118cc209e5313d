import { beforeEach, describe, expect, it, vi } from 'vitest';
import { DAY, HOUR } from '#libs/contracts';
import { memoryStorage, Phone, problem } from './testing/phone.js';

const pass = (milliseconds) => vi.advanceTimersByTimeAsync(milliseconds);
const onUpload = (answer) => (request) => (request.url.endsWith('/captures') ? answer(request) : undefined);
const idsOf = ({ body }) => body.captures.map(({ id }) => id);

async function opened(state = {}, options = {}) {
  const phone = Object.assign(new Phone(options), state);
  await phone.device.grantConsent();
  await pass(3200);
  return phone;
}

beforeEach(() => {
  vi.useFakeTimers({ now: new Date('2027-01-02T10:00:00Z') });
  return () => vi.useRealTimers();
});

describe('the queue', () => {
  it('retries with the same ids, no sooner than it was told', async () => {
    const phone = await opened({ intercept: onUpload(() => problem(429, 'rate-limited', { 'retry-after': '30' })) });
    phone.intercept = () => undefined;
    await pass(60_000);
    const [first, second] = phone.uploads;
    expect([phone.uploads.length, second.body, phone.device.queued]).toEqual([2, first.body, 0]);
    expect(second.at - first.at).toBeGreaterThanOrEqual(30_000);
  });

  it('keeps the newest 50 through an outage, backing off', async () => {
    const phone = await opened({ intercept: onUpload(() => problem(503, 'unavailable')) });
    await phone.reopen(59);
    const failed = phone.uploads.length;
    expect([phone.device.queued, failed < 10]).toEqual([50, true]);
    phone.set({ intercept: () => undefined, visible: false });
    await pass(HOUR);
    const delivered = new Set(phone.uploads.slice(failed).flatMap(idsOf));
    expect([delivered.size, delivered.has(phone.uploaded[0].id), phone.device.queued]).toEqual([50, false, 0]);
  });

  it('drops what the service refuses, and goes on', async () => {
    const phone = await opened({ intercept: onUpload(() => problem(400, 'wrong-units')) });
    phone.intercept = () => undefined;
    await phone.reopen();
    expect([phone.errors, new Set(phone.uploads.flatMap(idsOf)).size]).toEqual([['wrong-units'], 2]);
    expect(phone.uploaded).toHaveLength(2);
  });

  it('keeps a token until it expires, and then asks for one new one', async () => {
    const phone = await opened({}, { kinds: ['open', 'tap'] });
    phone.set({ visible: false });
    await pass(2 * HOUR);
    phone.intercept = ({ headers }) =>
      headers.authorization.endsWith('-1') ? problem(401, 'unauthenticated') : undefined;
    await phone.reopen();
    expect(phone.uploads.map(({ headers }) => headers.authorization)).toEqual([
      'Bearer captures-1',
      'Bearer captures-2',
    ]);
    expect(phone.errors).toEqual([]);
  });

  it("outlasts a failure of the partner's backend", async () => {
    const getToken = vi.fn().mockRejectedValue(new Error('Backend down'));
    const phone = await opened({}, { getToken });
    getToken.mockResolvedValue('token');
    await pass(5000);
    expect(phone.uploaded).toHaveLength(1);
  });

  it('is cleared when consent is withdrawn', async () => {
    const phone = await opened({ intercept: onUpload(() => problem(503, 'unavailable')) });
    await phone.device.withdrawConsent();
    await phone.reopen();
    await pass(HOUR);
    expect([phone.uploads.length, phone.device.queued, phone.interval]).toEqual([1, 0, undefined]);
  });

  it('sends nothing with a token that arrives after the withdrawal', async () => {
    const phone = await opened({}, { getToken: () => new Promise((resolve) => setTimeout(resolve, 5000, 'token')) });
    expect(phone.device.queued).toBe(1);
    await phone.device.withdrawConsent();
    await pass(HOUR);
    expect(phone.requests).toEqual([]);
  });
});

describe('the daily budget', () => {
  it("is the server's, outlasts a restart, and is renewed the next day", async () => {
    const storage = memoryStorage();
    const phone = await opened({ dailyBudget: 3 }, { storage });
    await phone.reopen(5);
    await phone.device.withdrawConsent();
    expect(phone.uploaded).toHaveLength(3);

    const restarted = await opened({ dailyBudget: 2 }, { storage });
    expect(restarted.requests).toEqual([]);
    restarted.set({ visible: false });
    await pass(DAY);
    await restarted.reopen(5);
    expect(restarted.uploaded).toHaveLength(2);
  });

  it('holds without storage, and does not limit scoring', async () => {
    const blocked = () => Promise.reject(new Error('Storage is blocked'));
    const phone = await opened({ dailyBudget: 1 }, { storage: { getItem: blocked, setItem: blocked } });
    await phone.reopen(2);
    const scoring = phone.device.score('token');
    await pass(3200);
    expect([phone.uploaded.length, await scoring]).toEqual([1, 'score-1']);
  });
});
