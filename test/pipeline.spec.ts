import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { captures, eventually, history, profile } from './support/partner.js';
import { Serve } from './support/serve.js';

const serve = new Serve({ MOTIONAUTH_TRUST_WINDOW_HOURS: '0' });
let partner;

beforeAll(async () => {
  partner = await (await serve.start()).partner('acme', '--sandbox');
  await partner.enrol(11);
});
afterAll(() => serve.dispose());

function flat() {
  const [capture] = captures(0, 1);
  const { t, x } = capture.accelerometer;
  const near = (level) => x.map((value) => level + (value - x[0]) / 100);
  return { ...capture, accelerometer: { t, x: near(0), y: near(0.1), z: near(9.8) } };
}

describe('scoring simulated people', () => {
  it('passes most owners and flags most strangers', async () => {
    const decisions = { owners: [], strangers: [] };
    for (let person = 0; person < 10; person++) {
      for (let i = 0; i < 4; i++) {
        decisions.owners.push((await partner.score(`user-${person}`, captures(person, 1))).decision);
        decisions.strangers.push((await partner.score(`user-${person}`, captures(100 + 4 * person + i, 1))).decision);
      }
    }
    expect(decisions.owners.filter((decision) => decision === 'owner').length).toBeGreaterThan(28);
    expect(decisions.strangers.filter((decision) => decision === 'other').length).toBeGreaterThan(32);
  });

  it("tells the model's version, the profile's age and its verified captures", async () => {
    const answer = await partner.score('user-1', captures(1, 5));
    expect(answer).toMatchObject({ reasons: [], modelVersion: (await partner.status('user-1')).modelVersion });
    expect(answer.profile).toEqual({ ageSeconds: expect.any(Number), verifiedCaptures: 32 });
  });

  it('recognises a capture in another convention', async () => {
    const [capture] = captures(2, 1);
    const inG = Object.fromEntries(
      Object.entries(capture.accelerometer).map(([name, values]) => [
        name,
        name === 't' ? values : values.map((value) => value / -9.80665),
      ]),
    );
    expect((await partner.score('user-2', [capture])).risk).toBeTypeOf('number');
    const again = await partner.score('user-2', [
      { ...capture, id: 'other', convention: 'core-motion', accelerometer: inG },
    ]);
    expect(again.reasons).toEqual(['replay']);
  });

  it.each([
    ['unknown-profile', 'nobody', () => captures(1, 1)],
    ['flat', 'user-1', () => [flat()]],
    ['stale', 'user-1', () => captures(1, 1, { capturedAt: new Date(Date.now() - 600_000).toISOString() })],
    ['missing-sensor', 'user-1', () => captures(1, 1, { gyroscope: undefined })],
    ['enrolling', 'user-1', () => captures(1, 1, { kind: 'tap' })],
  ])('is inconclusive with the reason %s', async (reason, user, make) => {
    expect(await partner.score(user, make())).toMatchObject({
      decision: 'inconclusive',
      risk: null,
      reasons: [reason],
    });
  });

  it('is inconclusive on a constant signal', async () => {
    const [
      {
        accelerometer: { t },
        ...capture
      },
    ] = captures(1, 1);
    const still = (x, y, z) => ({ t, x: t.map(() => x), y: t.map(() => y), z: t.map(() => z) });
    const answer = await partner.score('user-1', [
      { ...capture, accelerometer: still(0, 6, 7.7), gyroscope: still(0, 0, 0) },
    ]);
    expect(answer).toMatchObject({ decision: 'inconclusive', reasons: ['constant'] });
  });

  it('refuses `strict` in a small population', async () => {
    expect((await partner.score('user-1', captures(1, 1), 'strict')).reasons).toEqual(['strict-needs-more-users']);
  });
});

describe('enrolment', () => {
  it('counts each id once, and says why captures were discarded', async () => {
    const some = captures(20, 5);
    await partner.upload('counted', [...some, some[0], flat()]);
    expect(await partner.status('counted')).toMatchObject({ state: 'enrolling', modelVersion: null });
    await partner.upload('counted', [...some, { ...some[1], id: 'renamed' }]);
    expect(await partner.settled('counted', 7)).toMatchObject({
      waitingFor: 'enrolling',
      captures: { usable: 5, discardedAs: { flat: 1, duplicate: 1 }, needed: 15 },
    });
  });

  it('enrols nobody from unverified captures alone', async () => {
    await partner.upload('unverified', captures(21, 60), false);
    expect(await partner.settled('unverified', 60)).toMatchObject({ state: 'enrolling', captures: { needed: 20 } });
  });

  it("sets a borrower's captures aside", async () => {
    const before = await partner.status('user-3');
    await partner.upload('user-3', [...captures(3, 12), ...captures(50, 12)], false);
    const after = await partner.settled('user-3', 56);
    expect(after.modelVersion).toBeGreaterThan(before.modelVersion);
    expect(after.captures.setAside).toBeGreaterThanOrEqual(10);
    expect(after.captures.setAside).toBeLessThan(22);
  });

  it('waits for a population, and says so', async () => {
    const lonely = await serve.partner('lonely');
    await lonely.upload('user-0', history(0, 20));
    expect(await lonely.settled('user-0', 20)).toMatchObject({
      state: 'enrolling',
      waitingFor: 'population-too-small',
    });
    expect((await lonely.score('user-0', captures(0, 1))).reasons).toEqual(['population-too-small']);
  });
});

describe('the process', () => {
  it('logs one request id through all five services, and no user id', async () => {
    const requestId = 'ab'.repeat(16);
    const traceparent = `00-${requestId}-${'cd'.repeat(8)}-01`;
    await partner.call(
      'POST',
      `${profile('traced')}/captures`,
      { verified: true, captures: history(30, 20) },
      { traceparent },
    );
    await eventually(() => {
      const steps = serve.logs.filter((entry) => entry.requestId === requestId).map(({ msg }) => msg);
      expect(new Set(steps)).toEqual(new Set(['Answered', 'Denoised', 'Stored', 'Trained', 'Model available']));
    });
    expect(JSON.stringify(serve.logs)).not.toMatch(/traced|user-\d|mak\./);
  });

  it('documents the API', async () => {
    const { paths, components } = await partner.ok('GET', '/docs/openapi.json');
    expect(paths['/v1/users/{userId}/devices/{deviceId}/score'].post.requestBody).toBeDefined();
    expect(components.schemas.Readings).toMatchObject({
      required: ['t', 'x', 'y', 'z'],
      properties: { t: { type: 'array' } },
    });
    expect(await partner.ok('GET', '/docs')).toContain('swagger-ui');
  });

  it('stops cleanly, and keeps everything across a restart', async () => {
    const { answer, captures: scored } = await partner.scoreUntil('owner', 'user-4', 4);
    const before = await partner.status('user-4');
    expect(await serve.kill('SIGTERM')).toBe(0);
    await serve.start();
    expect((await partner.status('user-4')).captures).toEqual(before.captures);
    expect(await partner.ok('GET', `${profile('user-4')}/scores/${answer.scoreId}`)).toMatchObject(answer);
    expect((await partner.score('user-4', [scored[0]])).reasons).toEqual(['replay']);
    await partner.scoreUntil('owner', 'user-4', 4);
  });
});
