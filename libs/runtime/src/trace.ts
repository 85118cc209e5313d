import { randomUUID } from 'node:crypto';
import { groupBy } from './group-by.js';
import type { Logger } from './logger.js';

const TRACEPARENT = /^00-(?!0{32})([0-9a-f]{32})-[0-9a-f]{16}-([0-9a-f]{2})$/;

const randomHex = (): string => randomUUID().replaceAll('-', '');

/** A W3C traceparent for a new span: in the caller's trace if it sent a valid one, otherwise in a new trace. */
export function continueTrace(header: unknown): string {
  const parent = typeof header === 'string' ? TRACEPARENT.exec(header) : null;
  return `00-${parent?.[1] ?? randomHex()}-${randomHex().slice(16)}-${parent?.[2] ?? '00'}`;
}

export const requestIdOf = (traceparent: string | undefined): string | undefined => traceparent?.slice(3, 35);

/** One line for each request behind a batch, so that a request id can be followed from service to service. */
export function logByRequest(logger: Logger, messages: { traceparent?: string }[], text: string): void {
  for (const [requestId, { length }] of groupBy(messages, ({ traceparent }) => requestIdOf(traceparent))) {
    logger.info({ requestId, count: length }, text);
  }
}
