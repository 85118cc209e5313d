import { afterAll, beforeAll, expect, it } from 'vitest';
import { chromiumMissing, fastForward, launchChromium, openPhone, takeOf } from './support/browser.js';
import { Cluster, clusterMissing } from './support/cluster.js';
import { GUIDE, GuideProject } from './support/guide.js';
import { eventually, Partner, profile } from './support/partner.js';
import { Serve } from './support/serve.js';
import { describeWith } from './support/skip.js';

const [OWNER, THIEF] = [300, 301];
const USER = 'Zoë/../<b>?#%';
const KEY_COMMAND = /npx motionauth (keys create .*)\)/.exec(GUIDE)[1].split(' ');

const project = new GuideProject();
afterAll(() => project.dispose());

it("type-checks the guide's code against the installed package", async () => {
  // A type that failed to resolve would be `any`, and these errors would not come.
  const probes = `
    import type { Answer } from 'motionauth/server';
    import type { Capture } from 'motionauth/device';
    import type { AdvisoryAnswer } from 'motionauth/offline';
    import type { expoPlatform } from 'motionauth/expo';
    // @ts-expect-error
    const server: Answer['decision'] = 'wrong';
    // @ts-expect-error
    const device: Capture['kind'] = 'wrong';
    // @ts-expect-error
    const offline: AdvisoryAnswer['decision'] = 'wrong';
    // @ts-expect-error
    const expo: ReturnType<typeof expoPlatform>['source']['convention'] = 'wrong';`;
  expect(await project.typeCheck(project.write('probes.ts', probes))).toBe('');
});

async function embedded() {
  const serve = await new Serve().start();
  return { partner: new Partner(await serve.cli(...KEY_COMMAND), serve.url), stop: () => serve.dispose() };
}

async function kafkaAndMongo() {
  const cluster = await Cluster.start();
  const { ingest, scoring } = cluster.services;
  const partner = new Partner(await cluster.run(...KEY_COMMAND), ingest[0].url, scoring[0].url);
  return { partner, stop: () => cluster.close() };
}

function followGuide(start) {
  let browser, page, shop, partner, stop;
  let orders = 0;

  beforeAll(async () => {
    ({ partner, stop } = await start());
    [browser] = await Promise.all([launchChromium(), partner.enrol(10, 20)]);
    shop = await project.openShop(partner, { userId: USER, deviceId: 'phone' });
    ({ page } = await openPhone(browser));
    await page.goto(shop.url);
    await page.waitForFunction('window.shop');
  }, 300_000);
  afterAll(() => Promise.all([browser?.close(), shop?.close(), stop?.()]));

  /** Calls the frontend while the person holds the phone. */
  async function inHandsOf(person, call) {
    let done = false;
    const result = page.evaluate(call).finally(() => (done = true));
    while (!done) await fastForward(page, takeOf(person));
    return result;
  }

  async function checkOut(person) {
    const [orderId, promptsBefore] = [`order-${++orders}`, shop.prompts];
    shop.hasPasskey = person === OWNER;
    shop.session.passkeyPassed = false;
    await inHandsOf(person, `shop.checkOut('${orderId}')`);
    const { scoreId } = shop.payments.at(-1);
    const answer = scoreId && (await partner.ok('GET', `${profile(USER)}/scores/${scoreId}`));
    return {
      ...answer,
      orderId,
      paid: shop.session.charged.includes(orderId),
      steppedUp: shop.prompts > promptsBefore,
    };
  }

  /** No model gives the right decision every time. */
  const checkOutUntil = (decision, person) =>
    eventually(async () => {
      const outcome = await checkOut(person);
      expect(outcome.decision).toBe(decision);
      return outcome;
    }, 30_000);

  async function reopenApp() {
    for (const value of ['hidden', 'visible']) {
      await page.evaluate((value) => {
        Object.defineProperty(document, 'visibilityState', { value, configurable: true });
        document.dispatchEvent(new Event('visibilitychange'));
      }, value);
    }
    await fastForward(page, takeOf(OWNER));
  }

  it('steps up before consent, and learns nothing without a passkey', async () => {
    expect(await checkOut(OWNER)).toMatchObject({ steppedUp: true, paid: true });
    expect(await page.evaluate('shop.onConsent()')).toBe(true);
    shop.session.passkeyPassed = false;
    await inHandsOf(THIEF, 'shop.afterPasskeySignIn()');
    expect(await checkOutUntil('inconclusive', THIEF)).toMatchObject({ steppedUp: true, paid: false });
    expect((await partner.status(USER)).captures).toMatchObject({ verified: 0, needed: 20 });
  });

  it('enrols the owner from one verified capture and ordinary use', async () => {
    shop.session.passkeyPassed = true;
    await inHandsOf(OWNER, 'shop.afterPasskeySignIn()');
    for (let opening = 0; opening < 19; opening++) await reopenApp();
    expect(await partner.settled(USER, 20)).toMatchObject({ state: 'ready', captures: { verified: 1 } });
  });

  it('lets the owner pay without a passkey, once for each answer', async () => {
    const { scoreId, orderId, ...outcome } = await checkOutUntil('owner', OWNER);
    expect(outcome).toMatchObject({ steppedUp: false, paid: true });
    for (const data of [
      { orderId, scoreId },
      { orderId: 'another', scoreId },
      { orderId, scoreId: '..' },
    ]) {
      expect(await (await page.request.post(`${shop.url}/pay`, { data })).json()).toEqual({ paid: false });
    }
  });

  it('stops a thief at the passkey', async () => {
    expect(await checkOutUntil('other', THIEF)).toMatchObject({ steppedUp: true, paid: false, wasOwner: null });
  });

  it('confirms the answer when the passkey is passed after all', async () => {
    shop.session.passkeyPassed = true;
    const { scoreId } = shop.session.challenge;
    expect(await (await page.request.post(`${shop.url}/payAfterStepUp`, { data: {} })).json()).toEqual({ paid: true });
    await eventually(async () => {
      const { recentScores } = await partner.ok('GET', `${profile(USER)}/metrics`);
      expect(recentScores).toContainEqual(expect.objectContaining({ scoreId, wasOwner: true }));
    });
  });

  it('steps up when motionauth is down', async () => {
    await stop();
    stop = undefined;
    expect(await checkOut(OWNER)).toMatchObject({ steppedUp: true, paid: true });
  });
}

describeWith([chromiumMissing], 'the integration guide, on the embedded set-up', () => followGuide(embedded));

describeWith([chromiumMissing, ...clusterMissing], 'the integration guide, on Kafka and MongoDB', () =>
  followGuide(kafkaAndMongo),
);
