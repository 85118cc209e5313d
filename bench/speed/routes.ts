import { captures, history, profile } from '../../test/support/partner.js';
import { ORIGINALS } from './fleet.js';
import { printTable } from './report.js';
import type { Rig } from './rig.js';
import { medianMilliseconds } from './timing.js';

const RUNS = 9;

/** Each route for a user with this many captures, sent and scored this many at a time. */
async function routesAt({ partner }: Rig, held: number, atOnce: number): Promise<Map<string, number>> {
  const user = `sized-${held}`;
  const path = profile(user);
  for (let sent = 0; sent < held; sent += 40) await partner.upload(user, history(held, 40));
  await partner.settled(user, held);

  const times = new Map<string, number>();
  const time = async (method: string, route: string, body?: (run: number) => unknown, runs = RUNS): Promise<void> => {
    const bodies = Array.from({ length: runs }, (_, run) => body && JSON.stringify(body(run)));
    const name = `${method} ${route
      .replace(path, 'P')
      .replace(user, 'U')
      .replace(/[0-9a-f]{24}/, 'ID')}`;
    times.set(name, await medianMilliseconds(runs, (run) => partner.ok(method, route, bodies[run])));
  };
  const { scoreId } = (await partner.score(user, captures(held, atOnce))) as { scoreId: string };
  await time('POST', `${path}/score`, () => ({ captures: captures(held, atOnce) }));
  for (const route of ['', `/scores/${scoreId}`, '/metrics', '/export']) await time('GET', path + route);
  await time('GET', `/v1/users/${user}/devices`);
  await time('GET', '/v1/tenant/audit');
  await time('POST', `${path}/tokens`, () => ({ scope: 'captures' }));
  await time('POST', `${path}/feedback`, () => ({ scoreId, wasOwner: true }));
  await time('POST', `${path}/captures`, () => ({ captures: captures(held, 10 * atOnce) }));
  await time('POST', `${path}/forget`, () => ({ since: new Date() }));
  await time('DELETE', path, undefined, 1);
  return times;
}

export async function routes(rig: Rig): Promise<void> {
  await rig.partner.enrol(ORIGINALS);
  const [small, large] = [await routesAt(rig, 40, 1), await routesAt(rig, 400, 10)];
  printTable(
    `Routes on ${rig.name} (ms)`,
    ['Route', 'Usual', 'Ten times that'],
    [...small].map(([route, time]) => [route, time, large.get(route) ?? '']),
  );
}
