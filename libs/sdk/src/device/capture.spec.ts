import { beforeEach, describe, expect, it, vi } from 'vitest';
import { captureSchema } from '#libs/contracts';
import { flat, held, Phone } from './testing/phone.js';

const pass = (milliseconds) => vi.advanceTimersByTimeAsync(milliseconds);

async function consenting(options = {}) {
  const phone = new Phone(options);
  await phone.device.grantConsent();
  return phone;
}

beforeEach(() => {
  vi.useFakeTimers();
  return () => vi.useRealTimers();
});

describe('consent', () => {
  it('comes before any reading or request', async () => {
    const phone = new Phone({ kinds: ['open', 'tap'] });
    phone.device.tap();
    await phone.reopen();
    await expect(phone.device.record()).rejects.toMatchObject({ reason: 'no-consent' });
    expect(await phone.device.score('token', [])).toBeNull();
    expect([phone.interval, phone.requests]).toEqual([undefined, []]);
  });

  it('is not enough when the system refuses', async () => {
    const phone = new Phone({ source: { requestAccess: async () => false } });
    expect(await phone.device.grantConsent()).toBe(false);
    expect(phone.interval).toBeUndefined();
  });

  it("stays withdrawn when that happens during the system's prompt", async () => {
    const phone = new Phone();
    const granting = phone.device.grantConsent();
    await phone.device.withdrawConsent();
    expect([await granting, phone.interval]).toEqual([false, undefined]);
  });
});

describe('an open capture', () => {
  it('is 3 s at 50 Hz, after which the sensors idle at 10 Hz', async () => {
    const phone = await consenting();
    await pass(10_000);
    expect(phone.uploaded).toHaveLength(1);
    const { kind, accelerometer, gyroscope } = captureSchema.parse(phone.uploaded[0]);
    const grid = Array.from({ length: 151 }, (_, i) => 20 * i);
    expect([kind, accelerometer.t, gyroscope.t, phone.interval]).toEqual(['open', grid, grid, 100]);
  });

  it('is abandoned when the app is hidden first, and taken when it returns', async () => {
    const phone = await consenting();
    await pass(2900);
    phone.set({ visible: false });
    await pass(10_000);
    expect([phone.uploaded, phone.interval, phone.errors]).toEqual([[], undefined, ['hidden']]);
    await phone.reopen();
    expect(phone.uploaded).toHaveLength(1);
  });

  it.each([
    ['flat', flat],
    ['constant', () => [1, 6, 7.5]],
    ['faulty', (t) => held(t).map((value) => value / 9.8)],
    ['no-readings', () => [NaN, NaN, NaN]],
  ])('is dropped on the device when %s', async (reason, pose) => {
    const phone = await consenting();
    phone.pose = pose;
    await pass(10_000);
    expect([phone.uploaded, phone.errors]).toEqual([[], [reason]]);
  });
});

describe('a tap capture', () => {
  it('is 1.5 s at 100 Hz, from half a second before the tap', async () => {
    const phone = await consenting({ kinds: ['tap'] });
    const knockAt = performance.now() + 5000;
    phone.pose = (t) => (t === knockAt ? [9, 6, 7.5] : held(t));
    await pass(5000);
    phone.device.tap();
    await pass(1100);
    const [{ kind, accelerometer }] = phone.uploaded;
    expect([kind, accelerometer.t.length, accelerometer.t[accelerometer.x.indexOf(9)]]).toEqual(['tap', 151, 500]);
  });

  it.each([
    ['a password field has the focus', (phone, secret) => phone.set({ secret })],
    ['the app pauses', ({ device }, secret) => (secret ? device.pause() : device.resume())],
  ])('holds nothing from the time when %s', async (_, enter) => {
    const phone = await consenting({ kinds: ['tap'] });
    await pass(1000);
    phone.device.tap();
    enter(phone, true);
    await pass(1000);
    phone.device.tap();
    await pass(2000);
    expect(phone.interval).toBeUndefined();
    enter(phone, false);
    await pass(100);
    phone.device.tap();
    await pass(2000);
    expect([phone.uploaded, phone.errors]).toEqual([[], ['paused', 'no-lead-in']]);
    phone.device.tap();
    await pass(2000);
    expect(phone.uploaded).toHaveLength(1);
  });
});

describe('a capture for scoring', () => {
  it('is never uploaded too, though it began in the background', async () => {
    const phone = await consenting();
    await pass(1000);
    const scoring = phone.device.score('score-token');
    await pass(10_000);
    expect([await scoring, phone.uploaded]).toEqual(['score-1', []]);
    expect(phone.requests.at(-1)).toMatchObject({
      url: 'http://service.test/v1/users/user/devices/phone/score',
      headers: { authorization: 'Bearer score-token' },
      body: { captures: [{ kind: 'open' }] },
    });
  });

  it('is not shared with a second caller', async () => {
    const { device } = await consenting();
    const first = device.record();
    await expect(device.record()).rejects.toMatchObject({ reason: 'busy' });
    await pass(3200);
    expect((await first).kind).toBe('open');
  });

  it('gives no id when the service cannot be reached', async () => {
    const phone = await consenting({ kinds: [] });
    phone.intercept = () => Promise.reject(new TypeError('Failed to fetch'));
    const scoring = phone.device.score('score-token');
    await pass(3200);
    expect([await scoring, phone.errors]).toEqual([null, ['unavailable']]);
  });
});
