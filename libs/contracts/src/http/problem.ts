import { z } from 'zod';
import { MOTION_FAULTS } from '#libs/signal';

/** Every error that the API can answer with, besides a capture's own faults, and its HTTP status. */
export const PROBLEM_STATUSES = {
  'malformed-json': 400,
  'malformed-request': 400,
  'invalid-field': 400,
  unauthenticated: 401,
  forbidden: 403,
  'route-not-found': 404,
  'profile-not-found': 404,
  'score-not-found': 404,
  'model-not-available': 409,
  'token-spent': 409,
  'score-not-redeemable': 409,
  'feedback-conflict': 409,
  'body-too-large': 413,
  'unsupported-media-type': 415,
  'rate-limited': 429,
  internal: 500,
  unavailable: 503,
  overloaded: 503,
} as const;

const REQUEST_PROBLEMS = Object.keys(PROBLEM_STATUSES) as (keyof typeof PROBLEM_STATUSES)[];

export const problemSchema = z
  .object({
    type: z.string(),
    title: z.string(),
    status: z.int(),
    code: z.enum([...REQUEST_PROBLEMS, ...MOTION_FAULTS]).describe('Stable: branch on this, not on the text.'),
    detail: z.string().describe('The cause, for people.'),
    field: z.string().optional().describe('The part of the request at fault, such as `captures[2].accelerometer.t`.'),
    requestId: z.string().describe('The W3C trace id under which the request was logged.'),
  })
  .meta({ id: 'Problem', description: 'An RFC 9457 problem document.' });

export type ProblemDocument = z.infer<typeof problemSchema>;
export type ProblemCode = ProblemDocument['code'];

/** An error whose cause the caller may be told. */
export class Problem extends Error {
  readonly status: number;

  constructor(
    readonly code: ProblemCode,
    detail: string,
    readonly context: { field?: string; retryAfterSeconds?: number } = {},
  ) {
    super(detail);
    this.status = (PROBLEM_STATUSES as Partial<Record<ProblemCode, number>>)[code] ?? 400;
  }
}
