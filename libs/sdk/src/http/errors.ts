import type { ProblemCode, ProblemDocument } from '#libs/contracts';

/** The service answered with a problem document. */
export class ApiError extends Error {
  override readonly name = 'ApiError';
  readonly status: number;
  readonly code: ProblemCode;

  constructor(
    readonly problem: ProblemDocument,
    readonly retryAfterMs?: number,
  ) {
    super(problem.detail);
    this.status = problem.status;
    this.code = problem.code;
  }
}

/** No answer came from the service: time ran out, the network failed, or a proxy answered in its place. */
export class NoAnswerError extends Error {
  override readonly name = 'NoAnswerError';

  constructor(
    readonly reason: 'timeout' | 'unavailable',
    message: string,
    readonly retryAfterMs?: number,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** Whether the same request may succeed later. */
export function isOutage(error: unknown): error is ApiError | NoAnswerError {
  return error instanceof NoAnswerError || (error instanceof ApiError && (error.status === 429 || error.status >= 500));
}
