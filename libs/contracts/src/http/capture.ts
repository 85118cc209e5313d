import { z } from 'zod';
import { CAPTURE_KINDS, CONVENTIONS, findFault, MAX_READINGS } from '#libs/signal';
import { boundedArray, idSchema, timeSchema } from './fields.js';

export const MAX_UPLOADED_CAPTURES = 100;

/** Above the JSON of a capture with three sensors at 500 Hz and every digit of every double. */
export const MAX_CAPTURE_BYTES = 400 * 1024;

/** Reports the first bad value only: an issue for each of a million would exhaust memory. */
const seriesSchema = z.preprocess((value, context) => {
  if (!Array.isArray(value)) return value;
  if (value.length > MAX_READINGS) context.addIssue(`has ${value.length} readings; the limit is ${MAX_READINGS}`);
  const bad = value.findIndex((reading) => !Number.isFinite(reading));
  if (bad >= 0) context.addIssue({ code: 'custom', path: [bad], message: 'must be a finite number' });
  return value as unknown;
}, z.array(z.number()).max(MAX_READINGS));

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
