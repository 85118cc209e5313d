import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { inspect } from 'node:util';
import fc from 'fast-check';
import { afterEach, describe, expect, it } from 'vitest';
import { ApiError, MotionAuthClient } from './index.js';

const servers = [];
afterEach(() => servers.splice(0).forEach((server) => server.close().closeAllConnections()));

async function serve(answer) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = request.headers['content-type'] && (await json(request));
    requests.push({ line: `${request.method} ${request.url}`, body, at: performance.now() });
    answer(response, requests.length, body);
  });
  servers.push(server);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${server.address().port}`, requests, server };
}

const problem = (response, status, code, headers = {}) =>
  response
    .writeHead(status, { 'content-type': 'application/problem+json; charset=utf-8', ...headers })
    .end(JSON.stringify({ status, code, detail: 'The cause.' }));
const profileAt = (url, options = {}) => new MotionAuthClient({ url, apiKey: 'key', ...options }).profile('u', 'd');

describe('ids', () => {
  it('reach the service as they were given', async () => {
    const { url, requests } = await serve((response) => response.end());
    const client = new MotionAuthClient({ url, apiKey: 'key' });
    const awkward = fc.constantFrom('../x', '%2e%2e', '...', 'a/b?c#d', '\\..\\', ' ', '.\t.');
    const id = fc.oneof(awkward, fc.string({ unit: 'binary', minLength: 3 }));
    const property = fc.asyncProperty(id, id, async (user, device) => {
      await client.profile(user, device).erase();
      const segments = requests.at(-1).line.split('/').map(decodeURIComponent);
      expect(segments).toEqual(['DELETE ', 'v1', 'users', user, 'devices', device]);
    });
    await fc.assert(property, { seed: 1, numRuns: 50 });
  });

  it.each(['', '.', '..', '\ud800', undefined])('refuse %j, which would name another resource', async (id) => {
    const { url, requests } = await serve((response) => response.end());
    const client = new MotionAuthClient({ url, apiKey: 'key' });
    expect(() => client.user(id)).toThrow(/^userId/);
    expect(() => client.profile('u', id)).toThrow(/^deviceId/);
    await expect(client.profile('u', 'd').redeem(id, 'pay')).rejects.toThrow(/^scoreId/);
    expect(requests).toEqual([]);
  });
});

describe('score and redeem', () => {
  it.each([
    ['silence', 'timeout', () => {}],
    ['half an answer', 'timeout', (response) => response.write('{"decision":"owner"')],
    ['a dropped connection', 'unavailable', (response) => response.destroy()],
    ['an outage', 'unavailable', (response) => problem(response, 503, 'unavailable')],
    ['a rate limit', 'rate-limited', (response) => problem(response, 429, 'rate-limited')],
    ["a proxy's error page", 'unavailable', (response) => response.writeHead(502).end('<h1>Bad gateway</h1>')],
    ['a redirect', 'unavailable', (response) => response.writeHead(307, { location: '/elsewhere' }).end()],
  ])('take %s as inconclusive', async (_, reason, answer) => {
    const { url } = await serve(answer);
    const profile = profileAt(url, { scoreTimeoutMs: reason === 'timeout' ? 50 : 10_000 });
    const expected = { decision: 'inconclusive', reasons: [reason], risk: null, scoreId: null };
    expect(await profile.score([])).toMatchObject(expected);
    expect(await profile.redeem('id', 'pay')).toMatchObject(expected);
  });

  it('are not held up by a token that does not come', async () => {
    const { url } = await serve(() => {});
    const minting = profileAt(url, { scoreTimeoutMs: 50 }).mintToken({ scope: 'score', action: 'pay' });
    await expect(minting).rejects.toThrow('did not answer within 50 ms');
  });

  it("throw the problem when the fault is the caller's", async () => {
    const { url } = await serve((response) => problem(response, 400, 'wrong-units'));
    const failure = profileAt(url).score([]);
    await expect(failure).rejects.toBeInstanceOf(ApiError);
    await expect(failure).rejects.toMatchObject({ code: 'wrong-units', problem: { detail: 'The cause.' } });
  });

  it('go to the scoring service when it has its own URL', async () => {
    const [ingest, scoring] = [await serve((r) => r.end('{}')), await serve((r) => r.end('{}'))];
    const profile = profileAt(`${ingest.url}/`, { scoringUrl: scoring.url });
    await profile.status('tap');
    await profile.redeem('id', 'pay');
    expect(ingest.requests.map(({ line }) => line)).toEqual(['GET /v1/users/u/devices/d?kind=tap']);
    expect(scoring.requests.map(({ line }) => line)).toEqual(['POST /v1/users/u/devices/d/scores/id/redeem']);
  });
});

describe('upload', () => {
  const captures = Array.from({ length: 150 }, (_, i) => ({ id: `c${i}` }));

  it('goes in batches, and repeats one after Retry-After', async () => {
    const { url, requests } = await serve((response, count, body) =>
      count === 1
        ? problem(response, 429, 'rate-limited', { 'retry-after': '1' })
        : response.end(JSON.stringify({ accepted: body.captures.length })),
    );
    expect(await profileAt(url).upload(captures, { verified: true })).toEqual({ accepted: 150 });
    expect(requests[1].body).toEqual(requests[0].body);
    expect(requests[1].at - requests[0].at).toBeGreaterThan(1000);
    expect(requests[2].body).toEqual({ verified: true, captures: captures.slice(100) });
  });

  it.each([
    [503, 'unavailable', 2],
    [400, 'invalid-field', 1],
  ])('gives up on %i %s after %i tries', async (status, code, tries) => {
    const { url, requests } = await serve((response) => problem(response, status, code));
    await expect(profileAt(url, { uploadRetries: 1 }).upload(captures)).rejects.toMatchObject({ code });
    expect(requests).toHaveLength(tries);
  });
});

it('keeps its key out of logs and errors', () => {
  const url = 'http://127.0.0.1';
  expect(inspect(new MotionAuthClient({ url, apiKey: 'secret' }), { depth: null })).not.toContain('secret');
  expect(() => new MotionAuthClient({ url, apiKey: 'secret\n' })).toThrow(/^apiKey must be(?!.*secret)/);
});
