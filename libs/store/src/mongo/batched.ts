import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import DataLoader from 'dataloader';

/** The longest that a batch waits for the one before it, so that a slow call holds up nobody else. */
const MAX_WAIT_MS = 10;
const MAX_CALLERS = 128;

/**
 * Sends together what callers ask for while the last batch is in flight. A round trip costs both sides far more than
 * a row does, so the busier a replica is, the less each request costs it. A lone call does not wait.
 *
 * `send` answers with one result for each item, in order.
 */
export function batched<Item, Result>(
  send: (items: Item[]) => Promise<Result[]>,
): (items: Item[]) => Promise<Result[]> {
  let inFlight: Promise<unknown> | undefined;

  async function sendAll(calls: readonly Item[][]): Promise<Result[][]> {
    const sent = send(calls.flat());
    const landed: Promise<unknown> = Promise.allSettled([sent]).then(() => {
      if (inFlight === landed) inFlight = undefined;
    });
    inFlight = landed;
    const results = await sent;
    return calls.map(({ length }) => results.splice(0, length));
  }

  async function departure(): Promise<void> {
    if (inFlight) await Promise.race([inFlight, sleep(MAX_WAIT_MS)]);
    await nextTurn();
  }

  const loader = new DataLoader(sendAll, {
    cache: false,
    maxBatchSize: MAX_CALLERS,
    batchScheduleFn: (dispatch) => void departure().then(dispatch),
  });
  return (items) => (items.length > 0 ? loader.load(items) : Promise.resolve([]));
}
