import { STATUS_CODES } from 'node:http';
import { HttpException } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { Problem, type ProblemDocument } from '#libs/contracts';
import { LogUnavailableError } from '#libs/messaging';
import { NewerFormatError, StoreUnavailableError } from '#libs/store';
import type { Logger } from '../logger.js';
import { requestIdOf } from '../trace.js';

const unavailable = (what: string): Problem =>
  new Problem('unavailable', `${what}. It is safe to repeat the request.`, { retryAfterSeconds: 2 });

function statusOf(error: unknown): number | undefined {
  return error instanceof HttpException ? error.getStatus() : (error as { statusCode?: number } | null)?.statusCode;
}

function toProblem(error: unknown, request: FastifyRequest): Problem {
  if (error instanceof Problem) return error;
  if (error instanceof LogUnavailableError) return unavailable('The message log is unavailable');
  if (error instanceof StoreUnavailableError) return unavailable('The database is unavailable');
  if (error instanceof NewerFormatError) return unavailable('This replica is older than the data');
  const status = statusOf(error);
  // Fastify reads the body even where no route matched, as when a score is sent to ingest.
  switch (status === 413 && request.is404 ? 404 : status) {
    case 404:
      return new Problem('route-not-found', 'No route has this method and path. See /docs.');
    case 413:
      return new Problem(
        'body-too-large',
        `The body is over this route's limit of ${request.routeOptions.bodyLimit} bytes.`,
        { field: 'body' },
      );
    case 415:
      return new Problem('unsupported-media-type', 'Send the body with Content-Type: application/json.');
    case 400:
    case 414:
      return new Problem('malformed-request', 'The path, a header or the length of the body is malformed.');
    default:
      return new Problem('internal', 'The service failed. Its logs name the cause under this request id.');
  }
}

/** Answers any error with an RFC 9457 problem document. */
export function sendProblem(error: unknown, request: FastifyRequest, reply: FastifyReply, logger: Logger): void {
  const { status, code, message, context } = toProblem(error, request);
  const requestId = requestIdOf(request.id) ?? '';
  if (code === 'internal') logger.error({ requestId, error }, 'Request failed');
  if (reply.sent) return;
  if (status === 401) reply.header('www-authenticate', 'Bearer');
  if (context.retryAfterSeconds) reply.header('retry-after', context.retryAfterSeconds);
  const title = STATUS_CODES[status] ?? 'Error';
  const document: ProblemDocument = {
    type: 'about:blank',
    title,
    status,
    code,
    detail: message,
    field: context.field,
    requestId,
  };
  reply.code(status).type('application/problem+json').send(JSON.stringify(document));
}
