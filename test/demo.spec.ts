import { exec } from 'node:child_process';
import { promisify } from 'node:util';
import { afterAll, expect, it } from 'vitest';
import { motionauth } from './support/cli.js';
import { Serve } from './support/serve.js';

const serve = new Serve();
afterAll(() => serve.dispose());

it('tells its story, and ends with a curl command that works against `serve`', async () => {
  const [notice, , owner, stranger, lending, next] = (await motionauth(['demo'], { NO_COLOR: '1' })).split(
    /^(?:\d\.|Now) .*$/m,
  );
  const decisions = (text) => [...text.matchAll(/risk [\d.]+ +(\w+)/g)].map((match) => match[1]);
  expect(notice).toContain('SIMULATED');
  expect([owner, stranger, lending].map(decisions)).toEqual(
    ['owner', 'other', 'other'].map((decision) => Array(3).fill(decision)),
  );
  expect(Number(/sets (\d+) of them aside/.exec(lending)[1])).toBeGreaterThanOrEqual(18);

  const { key } = await (await serve.start()).partner('my-trial', '--sandbox');
  const command = /curl (.*\\\n)+.*/.exec(next)[0].replace('http://127.0.0.1:8080', serve.url);
  const { stdout } = await promisify(exec)(command, { env: { ...process.env, KEY: key } });
  expect(JSON.parse(stdout)).toEqual({ accepted: 1 });
});
