import { fastify } from 'fastify';
import { expect, it, onTestFinished, vi } from 'vitest';
import { shedLoad } from './load-shedding.js';

it('refuses uploads before scores, and takes both again once the work in hand is done', async () => {
  const server = fastify({ forceCloseConnections: true });
  shedLoad(server);
  let [held, finish] = [0, (_?) => {}];
  const finished = new Promise((resolve) => (finish = resolve));
  for (const scope of ['score', 'captures']) {
    server.post(`/${scope}`, { config: { access: { scope } } }, () => (held++, finished.then(() => 'done')));
  }
  const url = await server.listen({ host: '127.0.0.1', port: 0 });
  onTestFinished(() => server.close());
  const send = async (scope) => (await fetch(`${url}/${scope}`, { method: 'POST', body: 'x' })).status;
  const admitted = [];
  const fillTo = async (count) => {
    while (admitted.length < count) admitted.push(send('score'));
    await vi.waitFor(() => expect(held).toBe(count), { timeout: 30_000 });
  };

  await fillTo(128);
  expect(await send('captures')).toBe(503);
  await fillTo(256);
  expect(await send('score')).toBe(503);
  finish();
  expect(new Set(await Promise.all(admitted))).toEqual(new Set([200]));
  expect([await send('captures'), await send('score')]).toEqual([200, 200]);
});
