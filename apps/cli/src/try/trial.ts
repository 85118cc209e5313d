import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { renderUnicodeCompact } from 'uqr';
import { MotionAuthClient } from '#libs/sdk';
import { enrolSimulatedPeople } from '../demo/simulated-population.js';
import { createKey } from '../keys.js';
import { startSingleMachine } from '../single-machine.js';
import { chooseAddress, selfSign, type Certificate } from './network.js';
import { openSite } from './site.js';

export interface TrialOptions {
  https?: string | true;
  port?: number;
}

const [PEOPLE, SITTINGS] = [12, 3];
const SETTINGS = { MOTIONAUTH_PORT: '0', MOTIONAUTH_OPS_PORT: '0', MOTIONAUTH_LOG_LEVEL: 'error' };

/** Visitors' motion is kept in it, so it goes with the process. Nothing in it is worth draining. */
function throwawayDirectory(): string {
  const directory = mkdtempSync(join(tmpdir(), 'motionauth-try-'));
  process.once('exit', () => rmSync(directory, { recursive: true, force: true }));
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => process.exit(0));
  return directory;
}

/** White on black whatever the terminal's colours, so that the code is never shown inverted. */
function qrCode(link: string): string {
  return renderUnicodeCompact(link, { border: 2 }).replace(
    /^.+$/gm,
    process.stdout.isTTY ? '\x1b[97;40m$&\x1b[0m' : '$&',
  );
}

function invitation(link: string, certificate?: Certificate): string {
  if (!certificate) {
    return `Open ${link}

This computer gets a simulated phone. To use your own, run "motionauth try --https":
browsers give motion only to HTTPS pages.`;
  }
  return `${qrCode(link)}

Scan this with a phone on the same network, or open ${link}
Anyone on the network who has this link can use the trial.

The browser will warn of the certificate, which was made just now. Go on if its SHA-256 fingerprint is
${certificate.fingerprint}`;
}

export async function runTrial({ https, port = 0 }: TrialOptions): Promise<void> {
  const host = https === undefined ? '127.0.0.1' : chooseAddress(https);
  const certificate = https === undefined ? undefined : await selfSign(host);
  const data = throwawayDirectory();
  const apiKey = await createKey({ tenant: 'try', sandbox: true, scopes: 'captures,score,tokens,model,erase', data });
  const { deployment, url } = await startSingleMachine(data, SETTINGS);
  const client = new MotionAuthClient({ url, apiKey, scoreTimeoutMs: 10_000 });
  const link = await openSite({ host, port, certificate, apiUrl: url, client });

  console.log(`You will be compared with ${PEOPLE} SIMULATED people, so the scores are uncalibrated. Enrolling them:`);
  await enrolSimulatedPeople(client, PEOPLE, SITTINGS);
  console.log(`\n${invitation(link, certificate)}\n\nCtrl-C ends the trial and deletes all that it recorded.`);
  throw await deployment.failure;
}
