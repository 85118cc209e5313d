import { afterAll, expect, it } from 'vitest';
import { eventually, history, profile } from './support/partner.js';
import { Serve } from './support/serve.js';

const [PEOPLE, EACH, PER_UPLOAD] = [10, 40, 4];
const users = Array.from({ length: PEOPLE }, (_, person) => `user-${person}`);
const serve = new Serve();
afterAll(() => serve.dispose());

async function crash() {
  await serve.kill();
  await serve.start();
}

/** Resolves the moment that the condition holds, so that the kill lands in the middle of the work. */
async function when(condition: () => boolean) {
  for (const deadline = Date.now() + 90_000; !condition(); await new Promise((resolve) => setTimeout(resolve, 2))) {
    if (Date.now() > deadline) throw new Error('The pipeline did not get that far');
  }
}

const logged = (text: string) => serve.output.filter((line) => line.includes(`"msg":"${text}"`)).length;

it(
  'counts every accepted capture once, and gets ready, after kill -9 in uploads and in training',
  { timeout: 240_000 },
  async () => {
    const partner = await (await serve.start()).partner('acme', '--sandbox');
    let [accepted, cutOff] = [0, 0];
    // An upload that got its 202 is never sent again, so a lost one would show.
    const uploading = users.map(async (user, person) => {
      for (let sent = 0; sent < EACH; sent += PER_UPLOAD) {
        const body = { verified: true, captures: history(person, PER_UPLOAD) };
        await eventually(async () => {
          const reply = await partner.call('POST', `${profile(user)}/captures`, body).catch(() => void cutOff++);
          expect(reply?.status).toBe(202);
        });
        accepted += PER_UPLOAD;
      }
    });
    for (const share of [0.25, 0.6]) {
      await when(() => accepted >= share * PEOPLE * EACH);
      await crash();
    }
    await Promise.all(uploading);
    expect(cutOff).toBeGreaterThan(0);

    await when(() => logged('Fitting a population') > 0);
    await crash();
    await when(() => logged('Trained') > 1);
    await crash();

    for (const user of users) {
      expect(await partner.settled(user, EACH)).toMatchObject({ state: 'ready', captures: { usable: EACH } });
    }
  },
);
