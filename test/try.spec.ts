import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { connect } from 'node:tls';
import { renderUnicodeCompact } from 'uqr';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { chromiumMissing, emulateSensors, fastForward, launchChromium, openPhone, takeOf } from './support/browser.js';
import { eventually } from './support/partner.js';
import { BIN } from './support/cli.js';
import { end, owned } from './support/servers.js';
import { describeWith } from './support/skip.js';

const [OWNER, FRIEND] = [300, 301];

describeWith([chromiumMissing], 'motionauth try', () => {
  const scratch = mkdtempSync(join(tmpdir(), 'motionauth-'));
  let browser, trial, link;
  let output = '';

  beforeAll(async () => {
    const options = { env: { ...process.env, TMPDIR: scratch } };
    trial = owned(spawn(process.execPath, [BIN, 'try', '--https', '127.0.0.1'], options));
    for (const stream of [trial.stdout, trial.stderr])
      stream.setEncoding('utf8').on('data', (text) => (output += text));
    browser = await launchChromium();
    await eventually(() => expect(output).toContain('Ctrl-C'));
    [link] = /https:\/\/127\.0\.0\.1:\S+/.exec(output);
  });
  afterAll(async () => {
    await browser?.close();
    await end(trial);
    rmSync(scratch, { recursive: true, force: true });
  });

  async function visit(button, options = {}) {
    const phone = await openPhone(browser, { ignoreHTTPSErrors: true, ...options });
    const { page } = phone;
    const texts = [];
    page.on('response', (response) => texts.push(response.text().catch(() => '')));
    await page.goto(link);
    await page.click(button);
    /** Waits until the element says this, and has the person, if any, hold the phone meanwhile. */
    const shows = (selector, text, person?) =>
      eventually(async () => {
        if (person) await fastForward(page, takeOf(person));
        expect(await page.textContent(selector)).toMatch(text);
      }, 45_000);
    return { ...phone, shows, texts };
  }

  it('prints the link as a QR code, and the fingerprint of a certificate for its address', async () => {
    expect(output).toContain(renderUnicodeCompact(link, { border: 2 }));
    const socket = connect({ host: '127.0.0.1', port: Number(new URL(link).port), rejectUnauthorized: false });
    await once(socket, 'secureConnect');
    const { fingerprint256, subjectaltname } = socket.getPeerCertificate();
    socket.destroy();
    expect([output.includes(fingerprint256), subjectaltname]).toEqual([true, 'IP Address:127.0.0.1']);
  });

  it('serves nothing without the link, and only visitors with it', async () => {
    const { request } = await browser.newContext({ ignoreHTTPSErrors: true });
    const post = async (path) => (await request.post(new URL(path, link).href, { data: { scope: 'model' } })).status();
    for (const path of ['/', '/main.js', '/docs', '/v1/users/visitor-1/devices/phone/model']) {
      expect((await request.get(new URL(path, link).href)).status()).toBe(404);
    }
    const paths = ['/backend/visitor-1/token', 'backend/simulated-0/token', 'backend/visitor-1/token'];
    expect(await Promise.all(paths.map(post))).toEqual([404, 400, 200]);
  });

  it('enrols a phone, tells its owner from a friend, scores offline, and erases', async () => {
    const { page, context, shows, errors, texts } = await visit('#use-sensors');
    expect(await page.textContent('footer')).toContain('uncalibrated');
    const lying = takeOf(OWNER).map((sample) => ({ ...sample, accelerometer: { x: 0, y: 0, z: 9.8 } }));
    await eventually(async () => {
      await fastForward(page, lying);
      expect(await page.textContent('#notice')).toContain('lying flat');
    });
    await shows('#verdict', "It's you", OWNER);
    await shows('#verdict', 'Someone else', FRIEND);
    expect(await page.textContent('#origin')).toContain('server');
    expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true);
    const received = (await Promise.all(texts)).join();
    expect([received.includes('mat.try.'), received.includes('mak.try.')]).toEqual([true, false]);

    // The enrolment outlasts a reload, after which the motion comes through Chromium's own sensors, in real time.
    const stop = await emulateSensors(page, () => takeOf(FRIEND));
    await page.reload();
    await page.click('#use-sensors');
    await shows('#origin', 'server');
    await page.check('#offline');
    await context.setOffline(true);
    await shows('#origin', /^Scored on this phone. Advisory only.$/);
    await shows('#verdict', 'Someone else');
    await stop();

    await context.setOffline(false);
    const visitor = await page.evaluate(() => sessionStorage.getItem('real'));
    await Promise.all([page.waitForEvent('load'), page.click('#erase')]);
    expect((await context.request.post(`${link}backend/${visitor}/status`)).status()).toBe(404);
    expect(errors).toEqual([]);
    await context.close();
  });

  it('has a simulated phone for desktops', async () => {
    const { page, shows, errors } = await visit('#use-simulator', { isMobile: false, hasTouch: false });
    await shows('#verdict', "It's you");
    await page.check('#friend');
    await shows('#verdict', 'Someone else');
    expect([await page.textContent('#badge'), errors]).toEqual(['Simulated phone', []]);
  });

  it('deletes what it recorded when it is stopped', async () => {
    expect(readdirSync(scratch)).toHaveLength(1);
    expect([await end(trial, 'SIGINT'), readdirSync(scratch)]).toEqual([0, []]);
  });
});
