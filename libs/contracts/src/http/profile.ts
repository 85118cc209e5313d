import { z } from 'zod';
import { CAPTURE_KINDS } from '#libs/signal';
import { timeSchema } from './fields.js';
import { pastScoreSchema, REASONS } from './score.js';

export const DISCARD_REASONS = ['flat', 'constant', 'broken', 'duplicate', 'scored', 'forgotten'] as const;
export type DiscardReason = (typeof DISCARD_REASONS)[number];

export const kindSchema = z.enum(CAPTURE_KINDS).default('open');

export const statusSchema = z
  .object({
    state: z.enum(['enrolling', 'ready']),
    waitingFor: z.enum(REASONS).nullable().describe('Why the profile is not ready.'),
    training: z.enum(['idle', 'pending']).describe("`pending` while due work would still change this profile's model."),
    modelVersion: z.int().nullable(),
    locked: z.boolean(),
    captures: z.object({
      usable: z.int(),
      discarded: z.int(),
      discardedAs: z.partialRecord(z.enum(DISCARD_REASONS), z.int()),
      needed: z.int().describe('Trusted captures still missing.'),
      verified: z.int(),
      setAside: z.int().describe("Stored captures that label refactoring does not take for the owner's."),
      dailyBudget: z.int().describe('How many captures a day are worth uploading now.'),
    }),
  })
  .meta({ id: 'Status' });
export type Status = z.infer<typeof statusSchema>;

export const deviceListSchema = z.object({
  devices: z.array(z.object({ deviceId: z.string(), createdAt: z.iso.datetime(), locked: z.boolean() })),
});
export type DeviceList = z.infer<typeof deviceListSchema>;

export const forgetSchema = z.strictObject({
  since: timeSchema
    .refine((time) => !(Date.parse(time) > Date.now()), 'must not be in the future')
    .describe('Captures that arrived at or after this time are unlearnt.'),
});
export type Forget = z.infer<typeof forgetSchema>;

export const profileMetricsSchema = z
  .object({
    model: z
      .object({
        version: z.int(),
        trainedAt: z.iso.datetime(),
        validation: z.object({
          equalErrorRate: z.number(),
          falseAcceptRate: z.number(),
          falseRejectRate: z.number(),
          ownerCaptures: z.int(),
          strangerCaptures: z.int(),
        }),
      })
      .nullable(),
    recentScores: z
      .array(pastScoreSchema.pick({ scoreId: true, scoredAt: true, risk: true, decision: true, wasOwner: true }))
      .describe('The last 100, newest first. The figures below are taken from them.'),
    observed: z.object({
      confirmed: z.int(),
      refuted: z.int(),
      falseRejects: z.int().describe('`other` answers that feedback confirmed as the owner.'),
      falseAccepts: z.int().describe('`owner` answers that feedback refuted.'),
    }),
    drift: z
      .number()
      .nullable()
      .describe('Mean risk of the newer half of the unrefuted scores, less that of the older half. Null under 10.'),
  })
  .meta({ id: 'ProfileMetrics' });
export type ProfileMetrics = z.infer<typeof profileMetricsSchema>;
