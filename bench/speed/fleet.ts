import { profileKey, Tenants, under, type Profile, type Row } from '#libs/store';
import { profile } from '../../test/support/partner.js';
import { bodyOf } from './bodies.js';
import type { Call } from './load.js';
import { TENANT, type Rig } from './rig.js';

/** These people enrol through the API. Clone N is a copy of person N modulo this. */
export const ORIGINALS = 12;
const BATCH = 200;

/** Writes ready profiles straight into the store: a profile, an enrolment and a model each, without captures. */
export async function addClones({ store }: Rig, from: number, to: number): Promise<void> {
  const tenant = await new Tenants(store).named(TENANT);
  if (!tenant) throw new Error('The tenant is gone');
  const keys = Array.from({ length: ORIGINALS }, (_, person) => profileKey(tenant, `user-${person}`, 'phone'));
  const profiles = (await store.table<Profile>('profiles').getMany(keys)) as Row<Profile>[];
  const rowsOf = (table: 'enrolments' | 'models'): Promise<Row<unknown>[]> =>
    Promise.all(keys.map(async (key) => (await store.table(table).list(under(key), 1))[0]));
  const originals = { enrolments: await rowsOf('enrolments'), models: await rowsOf('models') };

  for (let start = from; start < to; start += BATCH) {
    const clones = Array.from({ length: Math.min(BATCH, to - start) }, (_, i) => {
      const userId = `clone-${start + i}`;
      return { person: (start + i) % ORIGINALS, userId, key: profileKey(tenant, userId, 'phone') };
    });
    const copy = (table: 'enrolments' | 'models'): Promise<void> =>
      store.table(table).put(
        clones.map(({ person, key }) => ({
          key: originals[table][person].key.replace(keys[person], key),
          value: originals[table][person].value,
        })),
      );
    const rows = clones.map(({ person, ...identity }) => ({
      key: identity.key,
      value: { ...profiles[person].value, ...identity },
    }));
    await Promise.all([store.table('profiles').put(rows), copy('enrolments'), copy('models')]);
  }
}

/** An owner's request to score one capture. */
export function scoreCall({ partner }: Rig, clone: number): Call {
  return {
    url: `${partner.scoringUrl}${profile(`clone-${clone}`)}/score`,
    key: partner.key,
    body: bodyOf(clone % ORIGINALS, 1),
  };
}

export function uploadCall({ partner }: Rig, user: string, captures: number): Call {
  return { url: `${partner.url}${profile(user)}/captures`, key: partner.key, body: bodyOf(0, captures) };
}

export const anyOf = (count: number): number => Math.floor(Math.random() * count);
