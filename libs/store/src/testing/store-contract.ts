import { randomBytes, randomUUID } from 'node:crypto';
import { beforeEach, expect, it } from 'vitest';
import { NewerFormatError, STORE_FORMAT, type Store, type Table } from '../table.js';

export interface StoreUnderTest {
  store: Store;
  /** Rewrites the format of a row of `profiles`, as a later release would. */
  setFormat(key: string, format: number): Promise<void>;
}

/** What every store promises. */
export function storeContract(subject: () => StoreUnderTest) {
  let table: Table<unknown>;
  let tenant: string;
  let p: string;
  const keys = (rows) => rows.map((row) => row.key.slice(p.length));
  const rowsOf = (...names: string[]) => names.map((name) => ({ key: p + name, value: name }));

  beforeEach(() => {
    table = subject().store.table('profiles');
    tenant = randomUUID();
    p = `${tenant}/`;
  });

  it('gives values back unchanged, without their undefined fields', async () => {
    const value = {
      text: 'żółć 📱',
      numbers: [0, -1, 0.1, 2 ** 53 - 1, 1.8e12, 1e-300],
      nested: { none: null, yes: true, empty: {}, 'dotted.name': 1, $set: '$stamp', list: [[], [{}]] },
      bytes: new Uint8Array([9, 1, 2, 3]).subarray(1),
    };
    await table.put([{ key: `${p}a`, value: { ...value, gone: undefined }, dueAt: 5 }]);
    expect(await table.get(`${p}a`)).toStrictEqual({ key: `${p}a`, value, dueAt: 5, stamp: expect.any(String) });
  });

  it('gives bytes back as plain copies that can be viewed as floats', async () => {
    const floats = new Float32Array([1.5, -2]);
    await table.put([{ key: `${p}a`, value: { odd: 'x', bytes: [Buffer.from(floats.buffer)] } }]);
    const [bytes] = (await table.get(`${p}a`)).value.bytes;
    expect(bytes.constructor).toBe(Uint8Array);
    expect(new Float32Array(bytes.buffer)).toEqual(floats);
  });

  it('holds a 4 MB value under a key of 399 characters', async () => {
    const row = { key: p.padEnd(399, 'k'), value: randomBytes(4 << 20), dueAt: 1, expiresAt: Date.now() + 60_000 };
    await table.put([row]);
    expect(row.value.equals((await table.get(row.key)).value)).toBe(true);
  });

  it('keeps tables apart', async () => {
    await table.put(rowsOf('a'));
    expect(await subject().store.table('models').get(`${p}a`)).toBeUndefined();
  });

  it('answers getMany in the order asked', async () => {
    await table.put(rowsOf('a', 'b'));
    const rows = await table.getMany([`${p}b`, `${p}x`, `${p}a`, `${p}b`]);
    expect(rows.map((row) => row?.value)).toEqual(['b', undefined, 'a', 'b']);
  });

  it('takes empty calls', async () => {
    expect(await table.getMany([])).toEqual([]);
    expect(await table.insert([])).toEqual([]);
    await table.put([]);
    await table.delete([]);
    await table.put([{ ...rowsOf('a')[0], dueAt: 1 }]);
    expect(await table.list({ prefix: p }, 0)).toEqual([]);
    expect(await table.due(tenant, 1, 0)).toEqual([]);
  });

  it('lists a range in key order, without its bounds', async () => {
    await table.put(rowsOf('b~', 'b', 'a', 'b/2', 'b/10', 'b ', 'c', 'B'));
    const list = async (range, limit = 99) => keys(await table.list({ prefix: `${p}b`, ...range }, limit));
    expect(await list({})).toEqual(['b', 'b ', 'b/10', 'b/2', 'b~']);
    expect(await list({}, 2)).toEqual(['b', 'b ']);
    expect(await list({ after: `${p}b`, before: `${p}b/2` })).toEqual(['b ', 'b/10']);
    expect(await list({ after: '', before: `${p}z` })).toHaveLength(5);
    expect(await list({ after: `${p}c` })).toEqual([]);
    expect(await table.list({ prefix: '' }, 3)).toHaveLength(3);
  });

  it('lists due rows, longest due first, and follows their changes', async () => {
    const due = (name, dueAt) => ({ key: p + name, value: 0, dueAt });
    await table.put([due('a', 30), due('b', 0), due('c', 20), due('d', 31), due('e', undefined)]);
    await table.put([
      { key: `other-${p}`, value: 0, dueAt: 1 },
      { key: `${tenant}0/a`, value: 0, dueAt: 1 },
    ]);
    expect(keys(await table.due(tenant, 30, 9))).toEqual(['b', 'c', 'a']);
    expect(keys(await table.due(tenant, 30, 1))).toEqual(['b']);
    await table.put([due('b', undefined), due('d', 2)]);
    await table.delete([`${p}c`]);
    expect(keys(await table.due(tenant, 30, 9))).toEqual(['d', 'a']);
  });

  it('inserts only under free keys', async () => {
    await table.put([{ key: `${p}a`, value: 'first' }]);
    expect(await table.insert(rowsOf('a', 'b', 'b'))).toEqual([false, true, false]);
    expect((await table.get(`${p}a`)).value).toBe('first');
  });

  it('lets one of many racing writers win', async () => {
    const race = (write) => Promise.all(Array.from({ length: 20 }, (_, value) => write({ key: `${p}a`, value })));
    expect((await race((row) => table.insert([row]))).flat().filter(Boolean)).toHaveLength(1);
    const { stamp } = await table.get(`${p}a`);
    const replaced = await race((row) => table.replace(row, stamp));
    expect(replaced.filter(Boolean)).toHaveLength(1);
    expect((await table.get(`${p}a`)).value).toBe(replaced.indexOf(true));
  });

  it('gives each of many callers at once its own answer', async () => {
    const names = Array.from({ length: 300 }, (_, i) => `k${i}`);
    await table.put(rowsOf(...names.filter((_, i) => i % 3 > 0)));
    await subject().setFormat(`${p}k1`, STORE_FORMAT + 1);
    const read = await Promise.all(names.map((name) => table.get(p + name).catch(() => 'later')));
    expect(read.map((row) => row?.value ?? row)).toEqual(
      names.map((name, i) => (i % 3 ? name : undefined)).with(1, 'later'),
    );

    const written = await Promise.all(
      names.slice(2).map(async (name, i) => {
        const row = { key: p + name, value: 'new' };
        return i % 2
          ? table.replace(row, i % 4 === 1 ? (read[i + 2]?.stamp ?? '') : 'stale')
          : (await table.insert([row]))[0];
      }),
    );
    expect(written).toEqual(written.map((_, i) => (i % 2 ? i % 4 === 1 && (i + 2) % 3 > 0 : (i + 2) % 3 === 0)));
    const stored = await table.getMany(names.slice(2).map((name) => p + name));
    expect(stored.map((row) => row?.value === 'new')).toEqual(written);
  });

  it('keeps the last of the rows that one put has for a key', async () => {
    await table.put([1, 2, 3].map((value) => ({ key: `${p}a`, value })));
    expect((await table.get(`${p}a`)).value).toBe(3);
  });

  it('refuses a stamp from before the row was deleted', async () => {
    const [row] = rowsOf('a');
    await table.put([row]);
    const { stamp } = await table.get(row.key);
    await table.delete([row.key]);
    expect(await table.replace(row, stamp)).toBe(false);
    await table.put([row]);
    expect(await table.replace(row, stamp)).toBe(false);
  });

  it('treats an expired row as absent', async () => {
    const key = `${p}a`;
    await table.put([{ key, value: 'old', dueAt: 1, expiresAt: Date.now() - 1 }, ...rowsOf('b')]);
    expect(await table.get(key)).toBeUndefined();
    expect(await table.getMany([key])).toEqual([undefined]);
    expect(keys(await table.list({ prefix: p }, 1))).toEqual(['b']);
    expect(await table.due(tenant, 1, 9)).toEqual([]);
    expect(await table.insert(rowsOf('a'))).toEqual([true]);
    expect(await table.get(key)).toStrictEqual({ key, value: 'a', stamp: expect.any(String) });
  });

  it('deletes a large range and nothing else', async () => {
    await table.put(rowsOf('a', 'c', ...Array.from({ length: 2500 }, (_, i) => `b${i}`)));
    await table.deleteRange({ prefix: `${p}b`, after: `${p}b0` });
    expect(keys(await table.list({ prefix: p }, 9))).toEqual(['a', 'b0', 'c']);
  });

  it("says 'try later' of a later release's row", async () => {
    await table.put(rowsOf('a'));
    await subject().setFormat(`${p}a`, STORE_FORMAT + 1);
    await expect(table.get(`${p}a`)).rejects.toThrow(NewerFormatError);
    await expect(table.list({ prefix: p }, 9)).rejects.toThrow(NewerFormatError);
    await table.delete([`${p}a`]);
  });

  it('answers a ping, and can be migrated again', async () => {
    await expect(subject().store.ping()).resolves.toBeUndefined();
    await table.put(rowsOf('a'));
    await subject().store.migrate();
    expect((await table.get(`${p}a`)).value).toBe('a');
  });
}
