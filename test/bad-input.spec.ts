import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { captures, profile } from './support/partner.js';
import { Serve } from './support/serve.js';

const serve = new Serve();
let partner;

beforeAll(async () => {
  partner = await (await serve.start()).partner('acme', '--sandbox', '--scopes', 'all');
});
afterAll(() => serve.dispose());

const [good, base] = captures(1, 2);
const mapAxes = (change, names = ['t', 'x', 'y', 'z']) => ({
  ...base.accelerometer,
  ...Object.fromEntries(names.map((name) => [name, change(base.accelerometer[name])])),
});
const withAccelerometer = (accelerometer) => ({ captures: [good, { ...base, accelerometer, gyroscope: undefined }] });
const SENSOR = 'captures[1].accelerometer';

const FAULTS = [
  ['malformed JSON', '{"captures": [', 400, 'body', /not JSON/],
  ['an empty body', '', 400, 'body', /required/],
  ['no captures', { captures: [] }, 400, 'captures', /empty/],
  ['too many captures', { captures: Array(101).fill(0) }, 400, 'captures', /limit is/],
  ['a misspelt field', { captures: [{ ...good, gyro: good.gyroscope }] }, 400, 'captures[0]', /gyro/],
  [
    'a time without a zone',
    { captures: [{ ...good, capturedAt: '2027-01-02T10:00:00' }] },
    400,
    'captures[0].capturedAt',
    /zone/,
  ],
  ['unequal arrays', withAccelerometer(mapAxes((values) => values.slice(1), ['y'])), 400, SENSOR, /149/],
  [
    'a null reading',
    withAccelerometer(mapAxes((values) => values.with(7, NaN), ['z'])),
    400,
    `${SENSOR}.z[7]`,
    /finite/,
  ],
  [
    'an overflowing reading',
    JSON.stringify(withAccelerometer(mapAxes((values) => values.with(0, 'X'), ['x']))).replace('"X"', '1e999'),
    400,
    `${SENSOR}.x[0]`,
    /finite/,
  ],
  [
    'g sent as m/s²',
    withAccelerometer(mapAxes((values) => values.map((value) => value / 9.81), ['x', 'y', 'z'])),
    400,
    SENSOR,
    /core-motion/,
  ],
  ['too short a capture', withAccelerometer(mapAxes((values) => values.slice(0, 50))), 400, SENSOR, /ms/],
  [
    'too sparse a capture',
    withAccelerometer(mapAxes((values) => values.filter((_, i) => i % 10 === 0 || i === 149))),
    400,
    SENSOR,
    /Hz/,
  ],
  ['too many readings', withAccelerometer(mapAxes(() => Array(100_000).fill(1))), 400, `${SENSOR}.t`, /limit is/],
];

describe.each(['captures', 'score'])('POST %s', (route) => {
  it.each(FAULTS)('names the field and the cause of %s, and stores nothing', async (_, body, status, field, cause) => {
    const reply = await partner.call('POST', `${profile('refused')}/${route}`, body);
    expect(reply.headers.get('content-type')).toContain('application/problem+json');
    expect(reply.body).toMatchObject({
      status,
      field: expect.stringContaining(field),
      detail: expect.stringMatching(cause),
    });
    expect((await partner.call('GET', profile('refused'))).body.code).toBe('profile-not-found');
  });
});

it('refuses a body over the limit, another media type, an unknown route and a broken path', async () => {
  const path = profile('refused');
  const replies = await Promise.all([
    partner.call('POST', `${path}/feedback`, ' '.repeat(20_000)),
    partner.call('POST', `${path}/score`, '{}', { 'content-type': 'text/plain' }),
    partner.call('GET', '/v1/nothing'),
    partner.call('POST', '/v1/nothing', ' '.repeat(20_000)),
    partner.call('GET', '/v1/users/%ff/devices/phone'),
    partner.call('GET', profile('x'.repeat(257))),
    partner.call('GET', `${path}?kind=swipe`),
  ]);
  expect(replies.map(({ status, body }) => [status, body.code, body.field])).toEqual([
    [413, 'body-too-large', 'body'],
    [415, 'unsupported-media-type', undefined],
    [404, 'route-not-found', undefined],
    [404, 'route-not-found', undefined],
    [400, 'malformed-request', undefined],
    [400, 'invalid-field', 'userId'],
    [400, 'invalid-field', 'kind'],
  ]);
});

it('refuses to fuse a capture with itself, or with another kind', async () => {
  const twice = await partner.call('POST', `${profile('u')}/score`, { captures: [good, { ...good, id: 'again' }] });
  const mixed = await partner.call('POST', `${profile('u')}/score`, {
    captures: [good, ...captures(1, 1, { kind: 'tap' })],
  });
  expect([twice.body.field, mixed.body.field]).toEqual(['captures[1]', 'captures[1].kind']);
});

it('takes a hundred captures of three sensors at 500 Hz with every digit', async () => {
  const t = Array.from({ length: 1500 }, (_, i) => i * 2 + 1 / 3);
  const wave = (level, phase) => t.map((time) => level + Math.sin(time / 90 + phase) / 3);
  const sensor = (levels, phase) => ({
    t,
    x: wave(levels[0], phase),
    y: wave(levels[1], 2 * phase),
    z: wave(levels[2], 3 * phase),
  });
  const large = captures(1, 100).map((capture, i) => ({
    ...capture,
    accelerometer: sensor([-1, -6, -7.6], i),
    gravity: sensor([-1, -6, -7.6], i),
    gyroscope: sensor([0, 0, 0], i),
  }));
  await partner.upload('large', large);
  expect((await partner.settled('large', 100)).captures.usable).toBe(100);
});

it('keeps any text as a user id apart from every other', async () => {
  const ids = [
    'a/b',
    'a%2Fb',
    'A/B',
    '{"$ne":null}',
    '<b>x</b>',
    'line\nbreak',
    'nul\0',
    '😀'.repeat(128),
    '__proto__',
    'a?b#c;d',
  ];
  for (const id of ids) await partner.ok('POST', `${profile(id, id)}/captures`, { captures: captures(1, 1) });
  for (const id of ids) {
    const { devices } = await partner.ok('GET', `/v1/users/${encodeURIComponent(id)}/devices`);
    expect(devices.map(({ deviceId }) => deviceId)).toEqual([id]);
  }
});

describe('generated requests', () => {
  const VALID = {
    captures: { verified: true, captures: [good] },
    score: { strictness: 'lenient', captures: [good] },
    feedback: { scoreId: 'a'.repeat(24), wasOwner: true },
    forget: { since: '2020-01-02T10:00:00Z' },
    tokens: { scope: 'score', action: 'pay', ttlSeconds: 5 },
    [`scores/${'a'.repeat(24)}/redeem`]: { action: 'pay' },
  };

  /** Walks into a valid body by the given turns, and puts the value there. */
  function damage(body, turns, value) {
    if (turns.length === 0 || typeof body !== 'object') return value;
    const copy = Array.isArray(body) ? [...body] : { ...body };
    const name = Object.keys(copy)[turns[0] % Object.keys(copy).length];
    copy[name] = damage(copy[name], turns.slice(1), value);
    return copy;
  }

  it('never cause a 5xx or a dead letter', async () => {
    const values = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.double(), fc.string({ unit: 'binary' }));
    const property = fc.asyncProperty(
      fc.constantFrom(...Object.keys(VALID), 'captures', 'captures', 'score', 'score'),
      fc.array(fc.nat(200), { maxLength: 6 }),
      values,
      async (route, turns, value) => {
        const body = JSON.stringify(damage(VALID[route], turns, value));
        expect((await partner.call('POST', `${profile('generated')}/${route}`, body)).status).toBeLessThan(500);
      },
    );
    await fc.assert(property, { seed: 20_270_102, numRuns: 600 });
    await partner.upload('last', captures(1, 1));
    await partner.settled('last', 1);
    expect(serve.logs.filter(({ level }) => level !== 'info')).toEqual([]);
  });
});
