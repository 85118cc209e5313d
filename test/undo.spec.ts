import { afterAll, beforeAll, expect, it } from 'vitest';
import { captures, eventually, history } from './support/partner.js';
import { Serve } from './support/serve.js';

const serve = new Serve();
let partner;
const tenants = (command) => serve.cli('tenants', command, '--tenant', 'acme');

beforeAll(async () => {
  partner = await (await serve.start()).partner('acme', '--sandbox');
  await partner.enrol(10, 20);
});
afterAll(() => serve.dispose());

it('has nothing to roll back to after the first population model', async () => {
  await expect(tenants('roll-back')).rejects.toThrow('No earlier population model');
});

it('rolls a population model back, and retrains every profile on the earlier one', async () => {
  // A candidate that does worse on held-out people is dropped, so it can take more than one wave of newcomers.
  for (let person = 10; person < 40 && /fitted to 10 users/.test(await serve.cli('tenants', 'list'));) {
    for (const end = Math.ceil(person * 1.4); person < end; person++)
      await partner.upload(`user-${person}`, history(person, 40));
    await partner.settled(`user-${person - 1}`, 40);
  }
  await eventually(async () => expect(await serve.cli('tenants', 'list')).toMatch(/fitted to (?!10)\d+ users$/));
  const before = await partner.settled('user-0', 20);
  await tenants('roll-back');
  await eventually(async () => expect(await serve.cli('tenants', 'list')).toMatch(/fitted to 10 users$/));
  expect(await partner.settled('user-0', 20)).toMatchObject({ state: 'ready', modelVersion: before.modelVersion + 1 });
  expect((await partner.score('user-11', captures(11, 1))).risk).toBeTypeOf('number');
});

it('stores captures while learning is paused, and trains on them when it resumes', async () => {
  const { modelVersion } = await partner.status('user-1');
  await tenants('pause-learning');
  await partner.upload('user-1', history(1, 20));
  await eventually(async () => expect((await partner.status('user-1')).captures.usable).toBe(40));
  await new Promise((resolve) => setTimeout(resolve, 4000));
  expect(await partner.status('user-1')).toMatchObject({ state: 'ready', training: 'pending', modelVersion });
  await tenants('resume-learning');
  expect((await partner.settled('user-1', 40)).modelVersion).toBeGreaterThan(modelVersion);
});

it('answers only `inconclusive` while scoring is suspended', async () => {
  const reasons = async () => (await partner.score('user-2', captures(2, 1))).reasons;
  await tenants('suspend-scoring');
  await eventually(async () => expect(await reasons()).toEqual(['scoring-suspended']), 10_000);
  await tenants('resume-scoring');
  await eventually(async () => expect(await reasons()).toEqual([]), 10_000);
});
