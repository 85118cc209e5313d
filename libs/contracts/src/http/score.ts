import { z } from 'zod';
import { MAX_FUSED_CAPTURES, STRICTNESSES } from '#libs/recipes';
import { CAPTURE_KINDS } from '#libs/signal';
import { captureSchema } from './capture.js';
import { boundedArray, idSchema } from './fields.js';

export const DECISIONS = ['owner', 'other', 'inconclusive'] as const;
export type Decision = (typeof DECISIONS)[number];

/** Why an answer is `inconclusive`. */
export const REASONS = [
  'unknown-profile',
  'enrolling',
  'population-too-small',
  'training',
  'strict-needs-more-users',
  'flat',
  'constant',
  'missing-sensor',
  'stale',
  'replay',
  'locked',
  'scoring-suspended',
] as const;
export type Reason = (typeof REASONS)[number];

export const strictnessSchema = z
  .enum(STRICTNESSES)
  .describe('The share of strangers taken for the owner: `lenient` 10%, `balanced` 5% (the default), `strict` 1%.');

export const scoreIdSchema = z.string().regex(/^[0-9a-f]{24}$/, 'must be the scoreId of an answer');

export const scoreRequestSchema = z.strictObject({
  captures: boundedArray(captureSchema, MAX_FUSED_CAPTURES).describe('Distinct, of one kind, fused into one answer.'),
  strictness: strictnessSchema.optional(),
});
export type ScoreRequest = z.infer<typeof scoreRequestSchema>;

export const answerSchema = z
  .object({
    scoreId: scoreIdSchema,
    risk: z.number().nullable().describe('From 0 (surely the owner) to 1. Null when inconclusive.'),
    decision: z.enum(DECISIONS).describe('Step up on anything but `owner`.'),
    reasons: z.array(z.enum(REASONS)),
    modelVersion: z.int().nullable(),
    profile: z.object({ ageSeconds: z.int(), verifiedCaptures: z.int() }).nullable(),
  })
  .meta({ id: 'Answer' });
export type Answer = z.infer<typeof answerSchema>;

/** All that a phone sees of an answer. */
export const sealedAnswerSchema = answerSchema.pick({ scoreId: true });
export type SealedAnswer = z.infer<typeof sealedAnswerSchema>;

export const pastScoreSchema = answerSchema
  .extend({
    scoredAt: z.iso.datetime(),
    kind: z.enum(CAPTURE_KINDS),
    strictness: strictnessSchema,
    action: z.string().nullable().describe("The scoring token's action; null when a key asked."),
    wasOwner: z.boolean().nullable().describe('From feedback.'),
  })
  .meta({ id: 'PastScore' });
export type PastScore = z.infer<typeof pastScoreSchema>;

export const redemptionSchema = z.strictObject({
  action: idSchema.describe('What the backend is about to allow. It must be the action that the token was minted for.'),
});
export type Redemption = z.infer<typeof redemptionSchema>;

export const feedbackSchema = z.strictObject({ scoreId: scoreIdSchema, wasOwner: z.boolean() });
export type Feedback = z.infer<typeof feedbackSchema>;
