import assert from 'node:assert/strict';
import { simulatePerson } from '#libs/signal';
import { until } from './servers.js';

let serial = 0;

/** Simulated captures that have never been used before. */
export function captures(person: number, count: number, changes = {}) {
  const simulated = simulatePerson(person);
  return Array.from({ length: count }, () => {
    const index = serial++;
    const motion = simulated.capture(changes.kind ?? 'open', { sitting: index % 4, index });
    return { id: `capture-${index}`, capturedAt: new Date().toISOString(), ...motion, ...changes };
  });
}

/** As `captures`, in four sittings an hour apart. */
export function history(person: number, count: number) {
  return captures(person, count).map((capture) => {
    const sitting = Number(capture.id.split('-')[1]) % 4;
    return { ...capture, capturedAt: new Date(Date.now() - (sitting + 1) * 3_600_000).toISOString() };
  });
}

export const profile = (user: string, device = 'phone') =>
  `/v1/users/${encodeURIComponent(user)}/devices/${encodeURIComponent(device)}`;

/** Repeats `check` until it stops throwing, and resolves to its result. */
export async function eventually<T>(check: () => T, timeoutMs = 90_000) {
  const [result] = await until('a check passes', async () => [await check()], timeoutMs);
  return result;
}

/** A caller of the HTTP API that shares no code with the product. User `user-N` is simulated person N. */
export class Partner {
  constructor(
    readonly key: string,
    readonly url: string,
    readonly scoringUrl = url,
  ) {}

  as(credential: string) {
    return new Partner(credential, this.url, this.scoringUrl);
  }

  /** A string body is sent as it is. */
  async call(method: string, path: string, body?, headers = {}) {
    const base = /\/(score|model|signing-key)$|\/scores\//.test(path) ? this.scoringUrl : this.url;
    const reply = await fetch(base + path, {
      method,
      headers: {
        authorization: `Bearer ${this.key}`,
        ...(body !== undefined && { 'content-type': 'application/json' }),
        ...headers,
      },
      body: typeof body === 'string' || body === undefined ? body : JSON.stringify(body),
    });
    const text = await reply.text();
    const isJson = /^application\/(problem\+)?json/.test(reply.headers.get('content-type') ?? '');
    return { status: reply.status, headers: reply.headers, body: isJson ? JSON.parse(text) : text };
  }

  async ok(method: string, path: string, body?) {
    const reply = await this.call(method, path, body);
    assert.ok(reply.status < 300, `${reply.status} ${JSON.stringify(reply.body)}`);
    return reply.body;
  }

  upload(user: string, some, verified = true) {
    return this.ok('POST', `${profile(user)}/captures`, { verified, captures: some });
  }

  status(user: string) {
    return this.ok('GET', profile(user));
  }

  score(user: string, some, strictness?: string) {
    return this.ok('POST', `${profile(user)}/score`, { captures: some, strictness });
  }

  feedback(user: string, scoreId: string, wasOwner: boolean) {
    return this.ok('POST', `${profile(user)}/feedback`, { scoreId, wasOwner });
  }

  async token(user: string, grant) {
    return this.as((await this.ok('POST', `${profile(user)}/tokens`, grant)).token);
  }

  /** Waits until this many captures are counted and nothing is left to train. */
  settled(user: string, count: number) {
    return eventually(async () => {
      const status = await this.status(user);
      assert.deepEqual([status.captures.usable + status.captures.discarded, status.training], [count, 'idle']);
      return status;
    });
  }

  /** Enrols user-0 and those after, and waits until all are ready. */
  async enrol(people: number, each = 32) {
    const users = Array.from({ length: people }, (_, person) => `user-${person}`);
    for (const [person, user] of users.entries()) await this.upload(user, history(person, each));
    await eventually(async () => {
      for (const user of users) {
        const { state, training } = await this.status(user);
        assert.deepEqual([user, state, training], [user, 'ready', 'idle']);
      }
    });
  }

  /** Fresh captures of a person, scored on a profile until they get the decision, which no model gives every time. */
  async scoreUntil(decision: string, user: string, person: number) {
    for (let attempt = 0; attempt < 4; attempt++) {
      const some = captures(person, 3);
      const answer = await this.score(user, some);
      if (answer.decision === decision) return { answer, captures: some };
    }
    throw new Error(`Person ${person} never got "${decision}" on ${user}`);
  }
}
