import type { ClusterPartner } from '../support/cluster-partner.js';
import { captures, profile } from '../support/partner.js';

/**
 * Readies, while all is well, what each route needs to succeed for an enrolled person, so that only an outage can make
 * it fail. Routes that destroy something are sent to the `doomed` tenant.
 */
export async function prepareRequests(partner: ClusterPartner, person: number, doomed: ClusterPartner, name: string) {
  const user = `user-${person}`;
  const P = profile(user);
  await doomed.upload(user, captures(person, 1));
  const scoreId = async (caller) => (await caller.score(user, captures(person, 1))).scoreId;
  const [confirmed, refuted] = [await scoreId(partner), await scoreId(partner)];
  const sealed = await scoreId(await partner.token(user, { scope: 'score', action: 'pay' }));

  const special = {
    'POST P/captures': () => partner.tryUpload(user, captures(person, 1)),
    'POST P/score': () => partner.tryScore(user, captures(person, 1)),
    'GET P/scores/{scoreId}': () => partner.call('GET', `${P}/scores/${confirmed}`),
    'POST P/scores/{scoreId}/redeem': () => partner.call('POST', `${P}/scores/${sealed}/redeem`, { action: 'pay' }),
    // Scoring has not cached this tenant.
    'GET /v1/signing-key': () => doomed.call('GET', '/v1/signing-key'),
    'POST P/tokens': () => partner.call('POST', `${P}/tokens`, { scope: 'captures' }),
    'POST P/feedback confirming': () => partner.call('POST', `${P}/feedback`, { scoreId: confirmed, wasOwner: true }),
    'POST P/feedback refuting': () => partner.call('POST', `${P}/feedback`, { scoreId: refuted, wasOwner: false }),
    'POST P/forget': () => doomed.call('POST', `${P}/forget`, { since: new Date().toISOString() }),
    'DELETE /v1/tenant': () => doomed.call('DELETE', `/v1/tenant?confirm=${name}`),
  };

  return ({ route, variant }) => {
    const [method, short] = route.split(' ');
    const path = short.replace(/^P/, P).replace(/^U/, `/v1/users/${user}`);
    return special[`${route} ${variant}`.trim()]?.() ?? (method === 'GET' ? partner : doomed).call(method, path);
  };
}
