import { z } from 'zod';
import { CAPTURE_KINDS, CONVENTIONS, findFault, MAX_READINGS } from '#libs/signal';
import { boundedArray, idSchema, timeSchema } from './fields.js';

export const MAX_UPLOADED_CAPTURES = 100;

/** Above the JSON of a capture with three sensors at 500 Hz and every digit of every double. */
export const MAX_CAPTURE_BYTES = 400 * 1024;

function seriesFault(series: unknown): { message: string; path?: number[] } | undefined {
  if (!Array.isArray(series)) return { message: series === undefined ? 'is required' : 'must be an array of numbers' };
  if (series.length > MAX_READINGS) return { message: `has ${series.length} readings; the limit is ${MAX_READINGS}` };
  for (let i = 0; i < series.length; i++) {
    if (!Number.isFinite(series[i])) return { message: 'must be a finite number', path: [i] };
  }
  return undefined;
}

/** Not `z.array`, which reports every bad value of a million, and makes a copy in which each number is boxed. */
const seriesSchema = z
  .unknown()
  .check(({ value, issues }) => {
    const fault = seriesFault(value);
    if (fault) issues.push({ code: 'custom', input: undefined, ...fault });
  })
  .meta({ type: 'array', items: { type: 'number' }, maxItems: MAX_READINGS }) as z.ZodType<number[]>;

const readingsSchema = z
  .strictObject({ t: seriesSchema, x: seriesSchema, y: seriesSchema, z: seriesSchema })
  .meta({ id: 'Readings', description: 'Four arrays of one length. `t` is in milliseconds since the capture began.' });

export const captureSchema = z
  .strictObject({
    id: idSchema.describe('Unique within the profile. An upload repeated with the same id counts once.'),
    capturedAt: timeSchema,
    kind: z.enum(CAPTURE_KINDS).describe('`open`: 3 s as an app opens. `tap`: 1.5 s around a tap.'),
    convention: z
      .enum(CONVENTIONS)
      .describe('`android`: m/s² and rad/s. `core-motion`: g and rad/s, z = −1 face up. `w3c`: m/s² and deg/s.'),
    accelerometer: readingsSchema.describe('Gravity included.'),
    gyroscope: readingsSchema.optional(),
    gravity: readingsSchema.optional(),
  })
  .superRefine(
    (capture, context) => {
      const fault = findFault(capture);
      if (!fault) return;
      const { field, message, code } = fault;
      context.addIssue({ code: 'custom', path: field.split('.'), message, params: { problem: code } });
    },
    { when: ({ issues }) => issues.length === 0 },
  )
  .meta({ id: 'Capture' });
export type Capture = z.infer<typeof captureSchema>;

export const uploadSchema = z.strictObject({
  verified: z.boolean().default(false).describe('The user has just passed another factor. Only a key may say so.'),
  captures: boundedArray(captureSchema, MAX_UPLOADED_CAPTURES),
});
export type Upload = z.infer<typeof uploadSchema>;

export const uploadReceiptSchema = z.object({ accepted: z.int() });
export type UploadReceipt = z.infer<typeof uploadReceiptSchema>;
