import { z } from 'zod';
import { RECIPE_NAMES } from '#libs/recipes';
import { CAPTURE_KINDS, CONVENTIONS, SAMPLES } from '#libs/signal';
import { DISCARD_REASONS } from './http/profile.js';
import { DECISIONS } from './http/score.js';

/** `early` is unverified, but arrived soon after the profile's first verified capture. */
export const TRUST_LEVELS = ['verified', 'early', 'untrusted'] as const;
export type Trust = (typeof TRUST_LEVELS)[number];

const hash = z.string().regex(/^[0-9a-f]{24}$/);
const floats = z.custom<Float32Array>((value) => value instanceof Float32Array, 'must be a Float32Array');
const signal = floats.refine(({ length }) => length === 3 * SAMPLES || length === 6 * SAMPLES, 'must have 3 or 6 axes');
const readings = z.object({ t: floats, x: floats, y: floats, z: floats });
const traceparent = z.string().optional();

const enrolmentRef = z.object({
  profile: z.string().regex(/^[\w~-]{1,60}\/[0-9a-f]{24}\/[0-9a-f]{24}$/),
  generation: z.int().nonnegative(),
  kind: z.enum(CAPTURE_KINDS),
});
/** One kind of capture, in one generation of a profile. `profile` is tenant/user/device, the last two hashed. */
export type EnrolmentRef = z.infer<typeof enrolmentRef>;

const captureHeader = enrolmentRef.extend({
  /** A keyed hash of the partner's id for the capture. */
  id: hash,
  fingerprint: hash,
  capturedAt: z.number(),
  receivedAt: z.number(),
  convention: z.enum(CONVENTIONS),
  trust: z.enum(TRUST_LEVELS),
  traceparent,
});

export const rawCaptureSchema = captureHeader.extend({
  recipe: z.enum(RECIPE_NAMES),
  sensors: z.object({ accelerometer: readings, gyroscope: readings.optional(), gravity: readings.optional() }),
});
export type RawCapture = z.infer<typeof rawCaptureSchema>;

const usableContent = z.object({
  signal,
  /** Absent when feedback, not denoise, sent the signal. */
  prepared: z.object({ version: z.int(), values: floats }).optional(),
});
export type CaptureContent = z.infer<typeof usableContent>;

export const cleanCaptureSchema = captureHeader.extend({
  content: z.union([usableContent, z.object({ discardedAs: z.enum(DISCARD_REASONS) })]),
  /** The score whose feedback confirmed this capture as the owner's. */
  confirmedScore: hash.optional(),
});
export type CleanCapture = z.infer<typeof cleanCaptureSchema>;

/** Only names the work. What to train on is read from the store, so an old message cannot bring back old data. */
export const trainingRequestSchema = enrolmentRef.extend({ traceparent });
export type TrainingRequest = z.infer<typeof trainingRequestSchema>;

export const populationRequestSchema = z.object({ population: z.string().regex(/^[\w~-]{1,60}\/(open|tap)\/[36]$/) });
export type PopulationRequest = z.infer<typeof populationRequestSchema>;

export const rolloutStepSchema = populationRequestSchema.extend({ shard: z.string().regex(/^[0-9a-f]$/) });
export type RolloutStep = z.infer<typeof rolloutStepSchema>;

export const publishedModelSchema = enrolmentRef.extend({ version: z.int(), traceparent });
export type PublishedModel = z.infer<typeof publishedModelSchema>;

export const issuedScoreSchema = enrolmentRef.extend({
  scoreId: hash,
  scoredAt: z.number(),
  risk: z.number().nullable(),
  decision: z.enum(DECISIONS),
  traceparent,
});
export type IssuedScore = z.infer<typeof issuedScoreSchema>;
