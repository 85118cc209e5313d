import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { EmbeddedStore } from '../embedded/embedded-store.js';
import { Models } from './models.js';

const directory = mkdtempSync(join(tmpdir(), 'models-'));
const store = new EmbeddedStore(directory);
const models = new Models(store);
afterAll(async () => {
  await store.close();
  rmSync(directory, { recursive: true });
});

const publish = (profile, revision, populationVersion, by) =>
  models.publish({ profile, generation: 0, kind: 'open' }, { revision, populationVersion }, by && { by });

it('gives two replicas that ran the same training one and the same model', async () => {
  const [first, second] = await Promise.all([publish('a', 1, 1, 'one'), publish('a', 1, 1, 'two')]);
  expect([first.version, second]).toEqual([1, first]);
});

it('never lets an older run replace a newer one, nor bring back a withdrawn model', async () => {
  await publish('b', 2, 5, 'new');
  expect([(await publish('b', 1, 9, 'old')).fitted, (await publish('b', 2, 4, 'old')).fitted]).toEqual([
    { by: 'new' },
    { by: 'new' },
  ]);
  await publish('b', 3, 5, null);
  expect(await publish('b', 2, 6, 'late')).toMatchObject({ version: 1, fitted: null });
});
