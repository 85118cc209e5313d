import { profileKey, Tenants, under, type Profile, type Row, type TableName, type Tenant } from '#libs/store';
import { profile } from '../../test/support/partner.js';
import { bodyOf, useTake } from './bodies.js';
import type { Call } from './load.js';
import { TENANT, type Rig } from './rig.js';

/** These people enrol through the API. Clone N is a copy of person N modulo this. */
export const ORIGINALS = 12;
const TAKES = 5;
const BYTES_AT_ONCE = 4e6;

export async function benchTenant({ store }: Rig): Promise<Tenant> {
  const tenant = await new Tenants(store).named(TENANT);
  if (!tenant) throw new Error('The tenant is gone');
  return tenant;
}

/** Each will send their most typical take. One that was refused would lock profiles, which then cost less to answer. */
export async function enrolOriginals({ partner }: Rig): Promise<void> {
  await partner.enrol(ORIGINALS);
  for (let person = 0; person < ORIGINALS; person++) {
    const risks: number[] = [];
    for (let take = 0; take < TAKES; take++) {
      useTake(person, take);
      const answer: unknown = await partner.ok('POST', `${profile(`user-${person}`)}/score`, bodyOf(person, 1));
      risks.push((answer as { risk: number }).risk);
    }
    useTake(person, risks.indexOf(Math.min(...risks)));
  }
}

/**
 * Writes ready profiles straight into the store. `ready` ones have no captures, and stop answering once their population
 * model is retired. `trainable` ones have captures, and `members` also stand for other people in the population.
 */
export async function addClones(
  rig: Rig,
  from: number,
  to: number,
  depth: 'ready' | 'trainable' | 'members' = 'ready',
): Promise<void> {
  const [{ store }, tenant] = [rig, await benchTenant(rig)];
  const trainable = depth !== 'ready';
  const keys = Array.from({ length: ORIGINALS }, (_, person) => profileKey(tenant, `user-${person}`, 'phone'));
  const profiles = (await store.table<Profile>('profiles').getMany(keys)) as Row<Profile>[];
  const tables: TableName[] = ['enrolments', 'models', ...(trainable ? (['captures', 'selections'] as const) : [])];
  const originals = await Promise.all(
    tables.map((table) => Promise.all(keys.map((key) => store.table(table).list(under(key), 100)))),
  );
  const members =
    depth === 'members' ? await store.table<{ enrolment: string }>('members').list(under(tenant.id), 1000) : [];

  const batch = Math.floor(BYTES_AT_ONCE / (trainable ? 350_000 : 16_000));
  for (let start = from; start < to; start += batch) {
    const clones = Array.from({ length: Math.min(batch, to - start) }, (_, i) => {
      const [person, userId] = [(start + i) % ORIGINALS, `clone-${start + i}`];
      const key = profileKey(tenant, userId, 'phone');
      const rename = (text: string): string =>
        text.replace(keys[person].slice(tenant.id.length), key.slice(tenant.id.length));
      return { person, userId, key, rename };
    });
    const copies = originals.map((rows) =>
      clones.flatMap(({ person, rename }) => rows[person].map((row) => ({ ...row, key: rename(row.key) }))),
    );
    const memberships = clones.flatMap(({ person, rename }) =>
      members
        .filter(({ value }) => value.enrolment.startsWith(keys[person]))
        .map(({ key, value }) => ({ key: rename(key), value: { ...value, enrolment: rename(value.enrolment) } })),
    );
    const cloned = clones.map(({ person, key, userId }) => ({
      key,
      value: { ...profiles[person].value, key, userId, rejectionsInARow: 0 },
    }));
    await Promise.all([
      store.table('profiles').insert(cloned),
      store.table('members').insert(memberships),
      ...tables.map((table, i) => store.table(table).insert(copies[i])),
    ]);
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
