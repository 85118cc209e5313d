import { Captures, keyedHash, openStore, profileKey, Tenants } from '#libs/store';
import type { Cluster } from '../support/cluster.js';
import type { ClusterPartner } from '../support/cluster-partner.js';

/** Compares, id by id, what got a 202 with what the store holds, and with what the API says it has counted. */
export async function reconcile(
  cluster: Cluster,
  partner: ClusterPartner,
  tenantName: string,
  accepted: Map<number, string[]>,
): Promise<{ lost: string[]; miscounted: string[] }> {
  const store = await openStore({ driver: 'mongodb', url: cluster.mongo.url });
  const tenant = await new Tenants(store).named(tenantName);
  const captures = new Captures(store, { captures: 0, scores: 0 });
  const lost = [];
  const miscounted = [];
  for (const [person, ids] of accepted) {
    const profile = profileKey(tenant, `user-${person}`, 'phone');
    const stored = new Set((await captures.all({ profile, generation: 0, kind: 'open' })).map(({ id }) => id));
    lost.push(
      ...ids.filter((id) => !stored.has(keyedHash(tenant.secret, 'capture', id))).map((id) => `${person}/${id}`),
    );
    const { usable, discarded } = (await partner.status(`user-${person}`)).captures;
    if (usable !== ids.length || discarded > 0) {
      miscounted.push(`${person}: ${ids.length} accepted, ${usable} usable, ${discarded} discarded`);
    }
  }
  await store.close();
  return { lost, miscounted };
}
