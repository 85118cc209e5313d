import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { captures, eventually, history, profile } from './support/partner.js';
import { Serve } from './support/serve.js';

const serve = new Serve();
let partner;

beforeAll(async () => {
  partner = await (await serve.start()).partner('bank');
  await partner.enrol(12);
});
afterAll(() => serve.dispose());

const renamed = (some) =>
  some.map((capture) => ({ ...capture, id: `${capture.id}-again`, capturedAt: new Date().toISOString() }));

describe('replay', () => {
  it('answers a prompt retry alike, and a replay with no risk, alone or fused with fresh captures', async () => {
    const { answer, captures: scored } = await partner.scoreUntil('owner', 'user-0', 0);
    expect(await partner.score('user-0', scored)).toEqual(answer);
    for (const replay of [renamed(scored), [scored[0]], [...captures(0, 4), ...renamed([scored[1]])]]) {
      expect(await partner.score('user-0', replay)).toMatchObject({
        decision: 'inconclusive',
        risk: null,
        reasons: ['replay'],
      });
    }
  });

  it('knows a capture that the profile enrolled with', async () => {
    const uploaded = captures(0, 1);
    await partner.upload('user-0', uploaded);
    await partner.settled('user-0', 33);
    expect((await partner.score('user-0', renamed(uploaded))).reasons).toEqual(['replay']);
  });

  it('lets one of many simultaneous uses through, and gives simultaneous retries one answer', async () => {
    const [[capture], retried] = [captures(1, 1), captures(1, 2)];
    const uses = await Promise.all(
      Array.from({ length: 4 }, (_, i) => partner.score('user-1', [{ ...capture, id: `try-${i}` }])),
    );
    expect(uses.filter(({ risk }) => risk !== null)).toHaveLength(1);
    await partner.upload('user-1', captures(1, 1));
    const retries = await Promise.all(Array.from({ length: 4 }, () => partner.score('user-1', retried)));
    expect(retries).toEqual(retries.map(() => ({ ...retries[0], reasons: [] })));
  });
});

describe('the lock', () => {
  async function lock(user) {
    for (let stranger = 100; stranger < 130 && !(await partner.status(user)).locked; stranger++) {
      await partner.score(user, captures(stranger, 3));
    }
  }

  it('shuts out even the owner until a verified capture arrives', async () => {
    await lock('user-2');
    await partner.upload('user-2', captures(2, 1), false);
    expect(await partner.score('user-2', captures(2, 3))).toMatchObject({
      decision: 'inconclusive',
      risk: null,
      reasons: ['locked'],
    });
    await partner.upload('user-2', captures(2, 1));
    await partner.scoreUntil('owner', 'user-2', 2);
  });

  it('is lifted by confirming feedback', async () => {
    await lock('user-3');
    await partner.feedback('user-3', (await partner.score('user-3', captures(3, 1))).scoreId, true);
    await partner.scoreUntil('owner', 'user-3', 3);
  });

  it('gives simultaneous tries no more than five verdicts', async () => {
    const tries = await Promise.all(Array.from({ length: 20 }, () => partner.score('user-4', captures(104, 5))));
    expect(tries.map(({ decision }) => decision).sort()).toEqual([
      ...Array(15).fill('inconclusive'),
      ...Array(5).fill('other'),
    ]);
  });
});

describe('feedback', () => {
  it('learns a confirmed capture once, and never a merely scored or refuted one', async () => {
    const [confirmed, refuted, unanswered] = [captures(5, 2), captures(105, 1), captures(5, 1)];
    const ids = [];
    for (const some of [confirmed, refuted, unanswered]) ids.push((await partner.score('user-5', some)).scoreId);
    await partner.feedback('user-5', ids[0], true);
    await partner.feedback('user-5', ids[0], true);
    await partner.feedback('user-5', ids[1], false);
    await partner.upload('user-5', [...refuted, ...unanswered]);
    expect((await partner.settled('user-5', 36)).captures).toMatchObject({
      usable: 34,
      verified: 34,
      discardedAs: { scored: 2 },
    });
    const reversal = await partner.call('POST', `${profile('user-5')}/feedback`, { scoreId: ids[1], wasOwner: true });
    expect(reversal.body.code).toBe('feedback-conflict');
  });

  it('unlearns a confirmation that is taken back', async () => {
    const { scoreId } = await partner.score('user-6', captures(106, 2));
    await partner.feedback('user-6', scoreId, true);
    await partner.settled('user-6', 34);
    await partner.feedback('user-6', scoreId, false);
    expect(await partner.settled('user-6', 34)).toMatchObject({ state: 'ready', captures: { verified: 32 } });
  });

  it('takes back the trust that a false first confirmation gave', async () => {
    await partner.upload('taken-over', captures(108, 1), false);
    const { scoreId } = await partner.score('taken-over', captures(108, 1));
    await partner.feedback('taken-over', scoreId, true);
    await partner.upload('taken-over', history(108, 20), false);
    expect((await partner.settled('taken-over', 22)).state).toBe('ready');
    await partner.feedback('taken-over', scoreId, false);
    expect(await partner.settled('taken-over', 22)).toMatchObject({ state: 'enrolling', captures: { needed: 20 } });
  });

  it('feeds the per-user metrics', async () => {
    const { answer } = await partner.scoreUntil('other', 'user-7', 107);
    await partner.feedback('user-7', answer.scoreId, true);
    for (let i = 0; i < 10; i++) await partner.score('user-7', captures(7, 3));
    await eventually(async () => {
      const metrics = await partner.ok('GET', `${profile('user-7')}/metrics`);
      expect(metrics).toMatchObject({
        observed: { confirmed: 1, falseRejects: 1, falseAccepts: 0 },
        drift: expect.any(Number),
      });
      expect(metrics.recentScores).toContainEqual(
        expect.objectContaining({ scoreId: answer.scoreId, risk: answer.risk, wasOwner: true }),
      );
      expect(metrics.model.validation.strangerCaptures).toBeGreaterThan(0);
    });
  });
});

describe('tokens', () => {
  it("show the phone only a score's id, which the backend redeems once, for that action", async () => {
    const phone = await partner.token('user-8', { scope: 'score', action: 'pay', strictness: 'lenient' });
    const some = captures(8, 3);
    expect(
      (await phone.call('POST', `${profile('user-8')}/score`, { captures: some, strictness: 'balanced' })).status,
    ).toBe(403);
    const sealed = await phone.score('user-8', some);
    expect(Object.keys(sealed)).toEqual(['scoreId']);
    expect(await phone.score('user-8', some)).toEqual(sealed);
    expect((await phone.call('POST', `${profile('user-8')}/score`, { captures: captures(8, 1) })).body.code).toBe(
      'token-spent',
    );

    const redeem = (action) => partner.call('POST', `${profile('user-8')}/scores/${sealed.scoreId}/redeem`, { action });
    expect((await redeem('change-address')).body.code).toBe('score-not-redeemable');
    const twice = await Promise.all([redeem('pay'), redeem('pay')]);
    expect(twice.map(({ status }) => status).sort()).toEqual([200, 409]);
    expect(twice.find(({ status }) => status === 200).body).toMatchObject({
      strictness: 'lenient',
      risk: expect.any(Number),
    });
  });

  it('cannot mark captures verified, and run out', async () => {
    const phone = await partner.token('user-8', { scope: 'captures', ttlSeconds: 3 });
    const upload = (verified) =>
      phone.call('POST', `${profile('user-8')}/captures`, { verified, captures: captures(8, 1) });
    expect([(await upload(true)).status, (await upload(false)).status]).toEqual([403, 202]);
    await eventually(async () => expect((await phone.call('GET', profile('user-8'))).status).toBe(401));
  });

  it('cannot carry a scope that the key lacks', async () => {
    expect((await partner.call('POST', `${profile('user-8')}/tokens`, { scope: 'model' })).status).toBe(403);
  });
});

describe('unlearning', () => {
  it('forgets since a time: the old model stops at once, and the new one lacks those captures', async () => {
    const since = new Date().toISOString();
    await partner.upload('user-9', history(109, 40));
    const poisoned = await partner.settled('user-9', 72);
    await partner.scoreUntil('owner', 'user-9', 109);
    await partner.ok('POST', `${profile('user-9')}/forget`, { since });
    expect((await partner.score('user-9', captures(109, 3))).modelVersion).not.toBe(poisoned.modelVersion);
    expect(await partner.settled('user-9', 72)).toMatchObject({ state: 'ready', captures: { verified: 32 } });
    await partner.scoreUntil('other', 'user-9', 109);
  });

  it('resets a profile, ends its tokens, and still knows replays', async () => {
    const { captures: scored } = await partner.scoreUntil('owner', 'user-10', 10);
    const phone = await partner.token('user-10', { scope: 'captures' });
    await partner.ok('POST', `${profile('user-10')}/reset`);
    expect(await partner.status('user-10')).toMatchObject({ state: 'enrolling', captures: { usable: 0, needed: 20 } });
    expect((await phone.call('GET', profile('user-10'))).status).toBe(401);
    await partner.upload('user-10', history(10, 32));
    expect((await partner.settled('user-10', 32)).state).toBe('ready');
    expect((await partner.score('user-10', scored)).reasons).toEqual(['replay']);
  });
});

it("limits a profile's requests, with Retry-After, and no other's", async () => {
  const replies = [];
  for (let i = 0; i < 301; i++) replies.push(await partner.call('GET', profile('busy')));
  expect([replies[299].status, replies[300].status]).toEqual([404, 429]);
  expect(Number(replies[300].headers.get('retry-after'))).toBeGreaterThan(0);
  expect((await partner.call('GET', profile('user-11'))).status).toBe(200);
});
