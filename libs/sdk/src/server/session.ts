import pRetry from 'p-retry';
import { isOutage, type ApiError, type NoAnswerError } from '../http/errors.js';
import { readJson, send, type Call, type Connection, type Reader } from '../http/transport.js';

export interface ClientOptions extends Connection {
  /** It stays on your servers. Phones get tokens. */
  apiKey: string;
  /** How long the calls that a user waits on may take: `score`, `redeem` and `mintToken`. Default: 2,000. */
  scoreTimeoutMs?: number;
  /** How long any other request may take. Default: 30,000. */
  timeoutMs?: number;
  /** How often an upload is repeated in an outage or at a rate limit. Default: 5. */
  uploadRetries?: number;
}

/** Stands in for an answer that did not come. It has no `scoreId`, so it takes no feedback. */
export interface Unanswered {
  scoreId: null;
  risk: null;
  decision: 'inconclusive';
  reasons: ['timeout' | 'unavailable' | 'rate-limited'];
  modelVersion: null;
  profile: null;
  error: ApiError | NoAnswerError;
}

type Route = Pick<Call, 'service' | 'method' | 'path' | 'body'>;

/** The longest that the service's own rate limits ask for. */
const MAX_RETRY_AFTER_MS = 60_000;

function unanswered(error: ApiError | NoAnswerError): Unanswered {
  const reason = 'reason' in error ? error.reason : error.status === 429 ? 'rate-limited' : 'unavailable';
  const blank = { scoreId: null, risk: null, modelVersion: null, profile: null };
  return { ...blank, decision: 'inconclusive', reasons: [reason], error };
}

async function waitToRetry({ error }: { error: Error }): Promise<boolean> {
  if (!isOutage(error) || (error.retryAfterMs ?? 0) > MAX_RETRY_AFTER_MS) return false;
  await new Promise((resolve) => setTimeout(resolve, error.retryAfterMs));
  return true;
}

/** The ways in which the client calls the API with its key. */
export class Session {
  // A true private field, so that logging a client does not print its key.
  readonly #options: ClientOptions;

  constructor(options: ClientOptions) {
    if (!options.apiKey || /[^!-~]/.test(options.apiKey)) {
      throw new TypeError('apiKey must be a key as `motionauth keys create` prints it, without white space.');
    }
    for (const url of [options.url, options.scoringUrl ?? options.url]) {
      if (!/^https?:\/\//i.test(url)) throw new TypeError('url and scoringUrl must begin with http:// or https://.');
    }
    this.#options = options;
  }

  call<Result>(route: Route, read: Reader<Result> = readJson, timeoutMs = this.#options.timeoutMs): Promise<Result> {
    return send(this.#options, { ...route, credential: this.#options.apiKey, timeoutMs: timeoutMs ?? 30_000 }, read);
  }

  get<Result>(path: string): Promise<Result> {
    return this.call({ service: 'ingest', method: 'GET', path });
  }

  async command(method: 'POST' | 'DELETE', path: string, body?: unknown): Promise<void> {
    await this.call({ service: 'ingest', method, path, body }, (response) => response.text());
  }

  download(path: string): Promise<ReadableStream<Uint8Array>> {
    const read: Reader<ReadableStream<Uint8Array>> = ({ body }) => Promise.resolve(body as ReadableStream<Uint8Array>);
    return this.call({ service: 'ingest', method: 'GET', path }, read);
  }

  /** For requests that count once however often they arrive. */
  insist<Result>(path: string, body: unknown): Promise<Result> {
    return pRetry(() => this.call<Result>({ service: 'ingest', method: 'POST', path, body }), {
      retries: this.#options.uploadRetries ?? 5,
      minTimeout: 200,
      randomize: true,
      shouldRetry: waitToRetry,
    });
  }

  /** For requests that a user is waiting on: one short try. */
  hurry<Result>(service: Route['service'], path: string, body: unknown): Promise<Result> {
    return this.call({ service, method: 'POST', path, body }, readJson<Result>, this.#options.scoreTimeoutMs ?? 2000);
  }

  /** As `hurry`, and an outage is an answer. */
  async ask<Result>(path: string, body: unknown): Promise<Result | Unanswered> {
    try {
      return await this.hurry<Result>('scoring', path, body);
    } catch (error) {
      if (isOutage(error)) return unanswered(error);
      throw error;
    }
  }
}
