import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it, vi } from 'vitest';
import { storeContract } from '../testing/store-contract.js';
import { EmbeddedStore } from './embedded-store.js';

const parent = mkdtempSync(join(tmpdir(), 'motionauth-store-'));
const directory = join(parent, 'data');
const store = new EmbeddedStore(directory);

afterAll(async () => {
  await store.close();
  rmSync(parent, { recursive: true });
});

describe('the embedded store', () => {
  storeContract(() => ({
    store,
    async setFormat(key, format) {
      const { rows } = store.table('profiles');
      await rows.put(key, rows.get(key).with(0, format));
    },
  }));

  it('keeps its files from other users', () => {
    expect(statSync(directory).mode & 0o777).toBe(0o700);
    expect(readdirSync(directory).map((file) => statSync(join(directory, file)).mode & 0o777)).toEqual([0o600, 0o600]);
  });

  it('deletes expired rows with their index entries', async () => {
    const table = store.table('scores');
    await table.put([
      { key: 'old', value: 1, dueAt: 1, expiresAt: Date.now() - 1 },
      { key: 'new', value: 1, dueAt: 1, expiresAt: Date.now() + 60_000 },
    ]);
    await store.deleteExpired();
    expect([table.rows, table.byDue, table.byExpiry].map((database) => database.getCount())).toEqual([1, 1, 1]);
  });

  it('commits concurrent writes together', async () => {
    const before = store.root.getStats().lastTxnId;
    await Promise.all(Array.from({ length: 200 }, (_, i) => store.table('audit').put([{ key: `k${i}`, value: i }])));
    expect(store.root.getStats().lastTxnId - before).toBeLessThan(5);
  });

  it('sees the write of another process, even one killed right after it', async () => {
    const script = `const { EmbeddedStore } = await import('#libs/store');
      await new EmbeddedStore(process.argv[1]).table('apiKeys').put([{ key: 'k', value: 'theirs' }]);
      process.kill(process.pid, 'SIGKILL');`;
    expect(() => execFileSync(process.execPath, ['--input-type=module', '-e', script, directory])).toThrow();
    await vi.waitFor(async () => expect((await store.table('apiKeys').get('k'))?.value).toBe('theirs'));
  });
});
