import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { PartnerProject, ROOT } from '../../libs/sdk/src/testing/installed.js';

export const GUIDE = readFileSync(join(ROOT, 'docs/integration.md'), 'utf8');

/** What the guide takes the partner to have already. The test decides whether a passkey prompt succeeds. */
const OWN_CODE = {
  'your-backend.ts': `
    export interface Session {
      userId: string;
      deviceId: string;
      challenge?: { orderId: string; scoreId: string | null };
      passkeyPassed: boolean;
      charged: string[];
    }
    export const passedPasskeyJustNow = (session: Session) => session.passkeyPassed;
    export const charge = async (session: Session, orderId: string) => void session.charged.push(orderId);`,
  'your-frontend.ts': `
    const response = await fetch('/settings');
    export const { userId, deviceId, motionUrl, motionScoringUrl }: Record<string, string> = await response.json();
    export async function call(name: string, body = {}) {
      const response = await fetch('/' + name, { method: 'POST', body: JSON.stringify(body) });
      if (!response.ok) throw new Error(await response.text());
      return response.json();
    }
    export const askForPasskey = () => call('passkey');`,
};

/** A project that holds the guide's code. Each block names its file in its first line. */
export class GuideProject extends PartnerProject {
  private readonly files = { ...OWN_CODE };

  constructor() {
    super();
    for (const [, code] of GUIDE.matchAll(/^```ts\n(.*?)^```/gms)) {
      const [, name] = /^\/\/ (\w+\.ts)\n/.exec(code);
      this.files[name] = (this.files[name] ?? '') + code;
    }
    for (const [name, code] of Object.entries(this.files)) this.write(name, code);
  }

  /** Resolves to what the compiler finds wrong. */
  async typeCheck(...more: string[]) {
    const compilerOptions = {
      strict: true,
      noEmit: true,
      skipLibCheck: true,
      module: 'nodenext',
      types: ['node'],
      typeRoots: [join(ROOT, 'node_modules/@types')],
    };
    this.write('tsconfig.json', JSON.stringify({ compilerOptions, files: [...Object.keys(this.files), ...more] }));
    const tsc = [join(ROOT, 'node_modules/typescript/bin/tsc'), '--project', this.directory];
    return promisify(execFile)(process.execPath, tsc).then(
      () => '',
      (error) => error.stdout || error.message,
    );
  }

  /** Serves the shop to one signed-in user, whose page has the frontend's exports as `shop`. */
  async openShop({ key, url, scoringUrl }, ids: { userId: string; deviceId: string }) {
    Object.assign(process.env, { MOTION_KEY: key, MOTION_URL: url, MOTION_SCORING_URL: scoringUrl });
    const { code } = this.bundle("export * from './backend.ts'", { platform: 'node', external: ['motionauth/*'] });
    const backend = await import(this.write(`backend-${new URL(url).port}.js`, code));
    const frontend = this.bundle("import * as shop from './frontend.ts'; window.shop = shop;").code;

    const session = { ...ids, passkeyPassed: false, charged: [] };
    const shop = { session, url: '', hasPasskey: true, prompts: 0, payments: [], close: () => server.close() };
    const handlers = { ...backend, passkey: () => (shop.prompts++, (session.passkeyPassed = shop.hasPasskey)) };
    const pages = {
      '/': ['text/html', '<script type="module" src="shop.js"></script>'],
      '/shop.js': ['text/javascript', frontend],
      '/settings': ['application/json', JSON.stringify({ ...ids, motionUrl: url, motionScoringUrl: scoringUrl })],
    };
    const server = createServer(async (request, response) => {
      try {
        if (request.method === 'GET') {
          const [type, text] = pages[request.url];
          return response.setHeader('content-type', type).end(text);
        }
        const body = await json(request);
        if (request.url === '/pay') shop.payments.push(body);
        response.end(JSON.stringify((await handlers[request.url.slice(1)](session, body)) ?? {}));
      } catch (error) {
        response.writeHead(500).end(error.message);
      }
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    shop.url = `http://127.0.0.1:${server.address().port}`;
    return shop;
  }
}
