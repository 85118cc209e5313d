import type { ProblemDocument } from '#libs/contracts';
import { ApiError, NoAnswerError } from './errors.js';

export interface Connection {
  /** Where motionauth is, such as `https://motion.example.com`. */
  url: string;
  /** Where the scoring service is, if not at `url`. */
  scoringUrl?: string;
  fetch?: typeof fetch;
}

export interface Call {
  service: 'ingest' | 'scoring';
  method: 'GET' | 'POST' | 'DELETE';
  path: string;
  credential: string;
  timeoutMs: number;
  body?: unknown;
  /** Lets the answer be 304. */
  ifNoneMatch?: string;
}

export type Reader<Result> = (response: Response) => Promise<Result>;

export const readJson = <Result>(response: Response): Promise<Result> => response.json() as Promise<Result>;

async function errorOf(response: Response): Promise<Error> {
  const retryAfterMs = 1000 * Number(response.headers.get('retry-after')) || undefined;
  if (response.headers.get('content-type')?.startsWith('application/problem+json')) {
    return new ApiError(await readJson<ProblemDocument>(response), retryAfterMs);
  }
  const message = `Something other than motionauth answered, with HTTP status ${response.status}.`;
  return new NoAnswerError('unavailable', message, retryAfterMs);
}

function requestOf({ method, credential, body, ifNoneMatch }: Call): RequestInit {
  const headers = {
    authorization: `Bearer ${credential}`,
    ...(body !== undefined && { 'content-type': 'application/json' }),
    ...(ifNoneMatch !== undefined && { 'if-none-match': ifNoneMatch }),
  };
  return { method, headers, body: JSON.stringify(body), redirect: 'manual' };
}

/** Makes one call. The timeout lasts until `read` is done. */
export async function send<Result>(connection: Connection, call: Call, read: Reader<Result>): Promise<Result> {
  const { url, scoringUrl = url, fetch = globalThis.fetch } = connection;
  const base = (call.service === 'scoring' ? scoringUrl : url).replace(/\/$/, '');
  const request = requestOf(call);
  // React Native has no AbortSignal.timeout.
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), call.timeoutMs);
  try {
    const response = await fetch(base + call.path, { ...request, signal: deadline.signal });
    if (!response.ok && response.status !== 304) throw await errorOf(response);
    return await read(response);
  } catch (cause) {
    if (cause instanceof ApiError || cause instanceof NoAnswerError) throw cause;
    throw deadline.signal.aborted
      ? new NoAnswerError('timeout', `${base} did not answer within ${call.timeoutMs} ms.`)
      : new NoAnswerError('unavailable', `No answer could be had from ${base}.`, undefined, { cause });
  } finally {
    clearTimeout(timer);
  }
}
