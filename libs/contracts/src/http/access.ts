import { z } from 'zod';
import { idSchema } from './fields.js';
import { strictnessSchema } from './score.js';

/** What a key gets unless told otherwise: all that a step-up flow needs, and nothing that hands out biometric data. */
export const DEFAULT_SCOPES = ['captures', 'score', 'feedback', 'profiles', 'tokens'] as const;
export const SCOPES = [...DEFAULT_SCOPES, 'model', 'export', 'erase', 'audit'] as const;
export type Scope = (typeof SCOPES)[number];

const lifetime = (usual: number, most: number): z.ZodDefault<z.ZodInt> => z.int().min(1).max(most).default(usual);

export const tokenRequestSchema = z.discriminatedUnion('scope', [
  z.strictObject({ scope: z.literal('captures'), ttlSeconds: lifetime(900, 3600) }),
  z.strictObject({ scope: z.literal('model'), ttlSeconds: lifetime(120, 600) }),
  z.strictObject({
    scope: z.literal('score'),
    action: idSchema.describe('What the answer is for, such as `pay:order-4711`.'),
    strictness: strictnessSchema.default('balanced'),
    ttlSeconds: lifetime(120, 600),
  }),
]);
export type TokenRequest = z.input<typeof tokenRequestSchema>;
export type TokenGrant = z.output<typeof tokenRequestSchema>;
export type TokenScope = TokenGrant['scope'];

export const mintedTokenSchema = z.object({ token: z.string(), expiresAt: z.iso.datetime() });
export type MintedToken = z.infer<typeof mintedTokenSchema>;

export const AUDIT_ACTIONS = [
  'key.created',
  'key.rotated',
  'key.revoked',
  'device.exported',
  'user.exported',
  'tenant.exported',
  'device.erased',
  'user.erased',
  'tenant.erased',
  'profile.reset',
  'profile.forgot',
  'learning.paused',
  'learning.resumed',
  'scoring.suspended',
  'scoring.resumed',
  'population.rolled-back',
] as const;
export type AuditAction = (typeof AUDIT_ACTIONS)[number];

export const auditCursorSchema = z.string().regex(/^\d{15}-[0-9a-f]{24}$/, 'must be the id of an audit entry');

export const auditPageSchema = z.object({
  entries: z.array(
    z.object({
      id: auditCursorSchema,
      at: z.iso.datetime(),
      action: z.enum(AUDIT_ACTIONS),
      actor: z.string().describe("A key's id, or `operator` for the command line."),
      subject: z.string().describe('The id of a key, or the keyed hash of a user or device.'),
    }),
  ),
});
export type AuditPage = z.infer<typeof auditPageSchema>;
export type AuditEntry = AuditPage['entries'][number];
