import { Agent, request } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { quantile } from './timing.js';

export interface Call {
  url: string;
  key: string;
  body: string;
}

export interface LoadResult {
  /** Of the 2xx answers, in milliseconds. */
  latencies: number[];
  perSecond: number;
  /** How often each status came, with the decision where there is one. */
  outcomes: Map<string, number>;
}

export const describeOutcomes = ({ outcomes }: LoadResult): string =>
  [...outcomes]
    .map(([outcome, count]) => `${outcome}: ${count}`)
    .sort()
    .join(', ');

export const LOAD_HEADER = ['Load', 'A second', 'p50 (ms)', 'p99 (ms)', 'Answers'];

export function loadRow(name: string, result: LoadResult): (string | number)[] {
  const { perSecond, latencies } = result;
  const [p50, p99] = latencies.length > 0 ? [quantile(latencies, 0.5), quantile(latencies, 0.99)] : ['', ''];
  return [name, perSecond, p50, p99, describeOutcomes(result)];
}

function post(agent: Agent, { url, key, body }: Call): Promise<string> {
  const headers = { authorization: `Bearer ${key}`, 'content-type': 'application/json' };
  return new Promise((resolve) => {
    request(url, { method: 'POST', agent, headers }, (reply) => {
      let text = '';
      reply.setEncoding('utf8').on('data', (chunk: string) => (text += chunk));
      reply.on('end', () =>
        resolve(`${String(reply.statusCode)} ${/"decision":"(\w+)"/.exec(text)?.[1] ?? ''}`.trim()),
      );
    })
      .on('error', () => resolve('no answer'))
      .end(body);
  });
}

async function drive(
  connections: number,
  next: () => Call,
  run: (send: () => Promise<void>) => Promise<unknown>,
): Promise<LoadResult> {
  const agent = new Agent({ keepAlive: true, maxSockets: connections, maxFreeSockets: connections });
  const [latencies, outcomes, began] = [[] as number[], new Map<string, number>(), performance.now()];
  await run(async () => {
    const started = performance.now();
    const outcome = await post(agent, next());
    outcomes.set(outcome, (outcomes.get(outcome) ?? 0) + 1);
    if (outcome.startsWith('2')) latencies.push(performance.now() - started);
  });
  agent.destroy();
  return { latencies, outcomes, perSecond: (1000 * latencies.length) / (performance.now() - began) };
}

/** Each connection sends its next request as soon as the last is answered. */
export function saturate(seconds: number, connections: number, next: () => Call): Promise<LoadResult> {
  const deadline = performance.now() + 1000 * seconds;
  return drive(connections, next, (send) =>
    Promise.all(
      Array.from({ length: connections }, async () => {
        while (performance.now() < deadline) await send();
      }),
    ),
  );
}

/** Sends on schedule whether or not earlier requests were answered, so that a stall shows in every request it delays. */
export function atRate(seconds: number, perSecond: number, next: () => Call): Promise<LoadResult> {
  return drive(512, next, async (send) => {
    const [unanswered, began] = [new Set<Promise<unknown>>(), performance.now()];
    for (let sent = 0; sent < seconds * perSecond; sent++) {
      const wait = began + (1000 * sent) / perSecond - performance.now();
      if (wait > 0) await sleep(wait);
      const call: Promise<unknown> = send().then(() => unanswered.delete(call));
      unanswered.add(call);
    }
    await Promise.all(unanswered);
  });
}
