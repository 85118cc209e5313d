import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { RETENTION_MS } from '../log.js';
import { caughtUp, collect, eventually, logContract, readAll, record, texts } from '../testing/log-contract.js';
import { EmbeddedLog } from './embedded-log.js';

const directory = mkdtempSync(join(tmpdir(), 'motionauth-log-'));
const log = new EmbeddedLog(directory);

afterAll(async () => {
  await log.close();
  rmSync(directory, { recursive: true });
});

describe('the embedded log', () => {
  logContract(() => log, { migrates: true });

  it('wakes a consumer without waiting for a timer', async () => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    onTestFinished(() => void vi.useRealTimers());
    let onPoll, onBatch;
    const idle = new Promise((resolve) => (onPoll = resolve));
    const delivered = new Promise((resolve) => (onBatch = resolve));
    const { stop } = collect(log, 'wakes', { onPoll }, onBatch);
    await idle;
    await log.append('wakes', [record('a')]);
    expect(texts(await delivered)).toEqual(['a']);
    await stop();
  });

  it.each([['grouped'], [undefined]])('does not grow with what is consumed (group %s)', async (group) => {
    const topic = `trims-${group}`;
    const { stop } = collect(log, topic, { group });
    const size = () => statSync(join(directory, 'log.mdb')).size;
    const before = size();
    for (let round = 0; round < 40; round++) {
      await log.append(topic, [{ ...record(''), value: new Uint8Array(500_000) }]);
      await eventually(async () => expect((await readAll(log, topic)).length).toBe(0));
    }
    await stop();
    expect(size() - before).toBeLessThan(6e6);
  });

  it("expires what nothing consumes, but never a group's backlog", async () => {
    await collect(log, 'backlog').stop();
    await Promise.all(['backlog', 'unread'].map((topic) => log.append(topic, [record('a')])));
    await log.deleteExpired();
    expect(await readAll(log, 'unread')).toHaveLength(1);
    await log.deleteExpired(Date.now() + RETENTION_MS);
    expect([await readAll(log, 'unread'), texts(await readAll(log, 'backlog'))]).toEqual([[], ['a']]);
  });

  it('delivers what another process appended just before it was killed', async () => {
    const { records, stop } = collect(log, 'shared');
    await log.append('shared', [record('ours')]);
    await caughtUp(log, 'shared');
    const script = `const { EmbeddedLog } = await import('#libs/messaging');
      await new EmbeddedLog(process.argv[1]).append('shared', [{ key: 'k', value: Buffer.from('theirs'), headers: {} }]);
      process.kill(process.pid, 'SIGKILL');`;
    expect(() => execFileSync(process.execPath, ['--input-type=module', '-e', script, directory])).toThrow();
    await eventually(() => expect(texts(records)).toEqual(['ours', 'theirs']));
    await stop();
  });
});
