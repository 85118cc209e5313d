import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { styleText } from 'node:util';
import { MotionAuthClient, type ProfileClient } from '#libs/sdk';
import { createKey } from '../keys.js';
import { startSingleMachine } from '../single-machine.js';
import { nextSteps } from './next-steps.js';
import { enrolSimulatedPeople, simulatedProfile, simulatedSitting, untilReady } from './simulated-population.js';

const [PEOPLE, SITTINGS] = [12, 4];
/** Seeds of the simulator. Only the owner is among those enrolled. */
const [OWNER, STRANGER, BORROWER] = [0, 100, 101];
const TRIES = 3;

const SETTINGS = {
  MOTIONAUTH_PORT: '0',
  MOTIONAUTH_OPS_PORT: '0',
  MOTIONAUTH_LOG_LEVEL: 'error',
  // So that unverified captures meet label refactoring at once, and not only after two days.
  MOTIONAUTH_TRUST_WINDOW_HOURS: '0',
};

const heading = (text: string): void => console.log(`\n${styleText('bold', text)}`);

async function showScores(profile: ProfileClient, person: number): Promise<void> {
  for (const capture of simulatedSitting(person, 0, TRIES)) {
    const { risk, decision, reasons } = await profile.score([capture]);
    if (risk === null) throw new Error(`The answer was inconclusive: ${reasons.join(', ')}`);
    console.log(`  risk ${risk.toFixed(3)}  ${styleText(decision === 'owner' ? 'green' : 'red', decision)}`);
  }
}

async function showLending(profile: ProfileClient): Promise<void> {
  const borrowed = [1, 2].flatMap((sitting) => simulatedSitting(BORROWER, sitting));
  const { captures: before } = await profile.status();
  await profile.upload(borrowed);
  const [{ captures }] = await untilReady([profile], before.usable + borrowed.length);
  console.log(
    `  The phone uploads ${borrowed.length} of the borrower's captures, unverified, as if they were the owner's.`,
  );
  console.log(
    `  Label refactoring sets ${captures.setAside} of them aside before retraining. The borrower then tries:`,
  );
  await showScores(profile, BORROWER);
}

async function tellStory(client: MotionAuthClient): Promise<void> {
  heading(`1. ${PEOPLE} simulated people enrol`);
  await enrolSimulatedPeople(client, PEOPLE, SITTINGS);
  const profile = simulatedProfile(client, OWNER);
  heading('2. The owner picks up the phone');
  await showScores(profile, OWNER);
  heading('3. A stranger picks it up');
  await showScores(profile, STRANGER);
  heading('4. The owner lends it out');
  await showLending(profile);
}

export async function runDemo(): Promise<void> {
  console.log(
    'This runs the real pipeline, over HTTP, on SIMULATED people. It says nothing about accuracy on real ones.',
  );
  const data = await mkdtemp(join(tmpdir(), 'motionauth-demo-'));
  try {
    const apiKey = await createKey({ tenant: 'demo', sandbox: true, data });
    const { deployment, url } = await startSingleMachine(data, SETTINGS);
    await tellStory(new MotionAuthClient({ url, apiKey, scoreTimeoutMs: 30_000 })).finally(() => deployment.stop());
  } finally {
    await rm(data, { recursive: true, force: true });
  }
  heading('Now try it yourself');
  console.log(nextSteps());
}
