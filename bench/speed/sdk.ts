import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';
import type { Capture } from '#libs/contracts';
import { MotionAuthClient } from '#libs/sdk';
import { launchChromium } from '../../test/support/browser.js';
import { captures } from '../../test/support/partner.js';
import { ORIGINALS } from './fleet.js';
import { figure, printTable } from './report.js';
import type { Rig } from './rig.js';
import type { PhoneBench } from './sdk-page.js';
import { medianMilliseconds } from './timing.js';

const RUNS = 21;

async function onBackend(client: MotionAuthClient): Promise<(string | number)[][]> {
  const time = (count: number, call: (some: Capture[]) => Promise<unknown>): Promise<number> => {
    const inputs = Array.from({ length: RUNS }, () => captures(1, count) as Capture[]);
    return medianMilliseconds(RUNS, (run) => call(inputs[run]));
  };
  const score = (some: Capture[]): Promise<unknown> => client.profile('user-1', 'phone').score(some);
  const upload = (some: Capture[]): Promise<unknown> => client.profile('uploader', 'phone').upload(some);
  return [
    ['Client: score 1 capture, and 10', await time(1, score), await time(10, score)],
    ['Client: upload 20 captures, and 200', await time(20, upload), await time(200, upload)],
    ['Client: download a model', await time(0, () => client.profile('user-1', 'phone').model()), ''],
  ];
}

async function onPhone({ partner }: Rig, client: MotionAuthClient, code: string): Promise<(string | number)[][]> {
  // An isolated page has a clock that ticks every 5 µs, not every 100.
  const headers = { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'credentialless' };
  const site = createServer((_, reply) => reply.writeHead(200, { ...headers, 'content-type': 'text/html' }).end());
  await once(site.listen(0, '127.0.0.1'), 'listening');
  const browser = await launchChromium();
  try {
    const page = await browser.newPage();
    await page.goto(`http://127.0.0.1:${(site.address() as AddressInfo).port}`);
    await page.addScriptTag({ content: code });
    const terms = {
      url: partner.scoringUrl,
      token: (await client.profile('user-0', 'phone').mintToken({ scope: 'model' })).token,
      signingKey: await client.signingKey(),
      captures: captures(0, 10) as Capture[],
    };
    return await page.evaluate((given) => (globalThis as unknown as { bench: PhoneBench }).bench(given), terms);
  } finally {
    await browser.close();
    site.close();
  }
}

export async function sdk(rig: Rig): Promise<void> {
  const { partner } = rig;
  await partner.enrol(ORIGINALS);
  const client = new MotionAuthClient({ url: partner.url, scoringUrl: partner.scoringUrl, apiKey: partner.key });
  const [{ text }] = buildSync({
    entryPoints: ['bench/speed/sdk-page.ts'],
    bundle: true,
    minify: true,
    write: false,
  }).outputFiles;
  const rows = [...(await onPhone(rig, client, text)), ...(await onBackend(client))];
  printTable(
    `The SDK (ms), with ${figure(gzipSync(text).length / 1000)} kB in the page`,
    ['Call', 'Usual', 'Ten times that'],
    rows,
  );
}
