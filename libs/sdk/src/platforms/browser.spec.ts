import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import { devices } from 'playwright-core';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { axis, toSignal } from '#libs/signal';
import { chromiumMissing, emulateSensors, fastForward, launchChromium } from '../../../../test/support/browser.js';
import { openPhone, takeOf } from '../../../../test/support/browser.js';
import { describeWith } from '../../../../test/support/skip.js';

const FORM = `
  <input id="shipping"> <input id="a" type="password"> <input id="b" autocomplete="one-time-code">
  <input id="c" name="cardPIN" inputmode="numeric"> <iframe id="d"></iframe>
  <p><template shadowrootmode="open"><input id="name"><input id="e" type="password"></template></p>
  <div id="pad" data-motionauth-pause hidden>1 2 3</div>`;

const APP = `
  import { MotionAuthDevice } from '../../../../dist/sdk/device.js';
  import { browserPlatform } from '../../../../dist/sdk/browser.js';
  Object.assign(window, { uploaded: [], dropped: [] });
  window.start = (kinds) => {
    window.motion = new MotionAuthDevice({
      url: '', userId: 'user', deviceId: 'phone', kinds, platform: browserPlatform(), getToken: async () => 'token',
      onError: (error) => dropped.push(error.reason),
      fetch: async (_, { body }) => {
        if (body) uploaded.push(...JSON.parse(body).captures);
        return Response.json({ captures: { dailyBudget: 10 } });
      },
    });
    return motion.grantConsent();
  };`;

describeWith([chromiumMissing], 'the browser platform', () => {
  let browser, script;
  beforeAll(async () => {
    const stdin = { contents: APP, resolveDir: fileURLToPath(new URL('.', import.meta.url)) };
    script = buildSync({ stdin, bundle: true, write: false }).outputFiles[0].text;
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  async function open(options = {}) {
    const { page } = await openPhone(browser, options);
    await page.route('**', (route) => route.fulfill({ contentType: 'text/html', body: FORM }));
    await page.goto('http://localhost/');
    await page.addScriptTag({ content: script });
    return page;
  }
  const read = (page, name) => page.evaluate((name) => window[name], name);

  it("gives back the axes and units that Chromium's sensors were fed", async () => {
    const page = await open();
    const gyroscope = { x: 0.1, y: -0.2, z: 0.3 };
    const take = takeOf(0).map((_, i) => ({ accelerometer: { x: Math.sin(i / 3), y: 6, z: 7.5 }, gyroscope }));
    const stop = await emulateSensors(page, () => take);
    await page.evaluate(() => start([]));
    let capture;
    // A starved machine may stall the feed for longer than a capture allows.
    await expect
      .poll(async () => (capture = await page.evaluate(() => motion.record())), { timeout: 30_000 })
      .toBeTruthy();
    await stop();
    const signal = toSignal(capture);
    [6, 7.5, 0.1, -0.2, 0.3].forEach((value, i) => expect(axis(signal, i + 1)[75]).toBeCloseTo(value, 2));
  });

  it("asks for iOS's permission, and turns its sign", async () => {
    const page = await open({ userAgent: devices['iPhone 15'].userAgent });
    const answering = (answer) =>
      page.evaluate((answer) => {
        DeviceMotionEvent.requestPermission = async () => answer ?? Promise.reject(new Error('No gesture'));
        return start(['open']);
      }, answer);
    expect([await answering('denied'), await answering(null), await answering('granted')]).toEqual([
      false,
      false,
      true,
    ]);
    const take = takeOf(0);
    await fastForward(page, take);
    const [{ accelerometer, gyroscope }] = await read(page, 'uploaded');
    expect(accelerometer.z[0]).toBeCloseTo(-take[0].accelerometer.z);
    expect(gyroscope.z[0]).toBeCloseTo((take[0].gyroscope.z * 180) / Math.PI);
  });

  it('captures taps, but none on or in a secret field', async () => {
    const page = await open();
    await page.evaluate(() => start(['tap']));
    const capturesAfterTapOn = async (selector) => {
      await fastForward(page, takeOf(0));
      await page.tap(selector);
      await fastForward(page, takeOf(0));
      return page.evaluate(() => uploaded.splice(0).length);
    };
    expect(await capturesAfterTapOn('#shipping')).toBe(1);
    for (const field of ['#a', '#b', '#c', '#d', '#e']) {
      await page.focus('#shipping');
      expect([field, await capturesAfterTapOn(field), await capturesAfterTapOn(field)]).toEqual([field, 0, 0]);
    }
    await page.focus('#name');
    expect(await capturesAfterTapOn('#e'), 'from within the same shadow root').toBe(0);
    await page.focus('#shipping');
    expect(await capturesAfterTapOn('#shipping')).toBe(1);
    await page.evaluate(() => (pad.hidden = false));
    expect(await capturesAfterTapOn('#pad')).toBe(0);
  });

  it('abandons a capture when the page is hidden', async () => {
    const page = await open();
    await page.evaluate(async () => {
      await start(['open']);
      Object.defineProperty(document, 'visibilityState', { value: 'hidden' });
      document.dispatchEvent(new Event('visibilitychange'));
    });
    await fastForward(page, takeOf(0));
    expect([await read(page, 'uploaded'), await read(page, 'dropped')]).toEqual([[], ['hidden']]);
  });
});
