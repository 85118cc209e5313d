import { z } from 'zod';
import type { ProfileModel } from '#libs/recipes';
import type { Axes, CaptureKind } from '#libs/signal';

export const BUNDLE_FORMAT = 1;
export const BUNDLE_MEDIA_TYPE = 'application/vnd.motionauth.bundle';

/** What `GET P/model` sends, as MessagePack, after a 64-byte Ed25519 signature of it under the tenant's key. */
export interface ModelBundle {
  format: typeof BUNDLE_FORMAT;
  tenant: string;
  userId: string;
  deviceId: string;
  generation: number;
  kind: CaptureKind;
  /** In milliseconds since 1970. */
  expiresAt: number;
  modelVersion: number;
  /** Of the `fused` recipe. */
  recipeVersion: number;
  axes: Axes;
  shared: unknown;
  /** A strictness that the server would refuse has no thresholds. */
  model: ProfileModel;
}

export const signingKeySchema = z.object({
  algorithm: z.literal('Ed25519'),
  publicKey: z.string().describe('32 bytes in base64url. Build it into the app.'),
});
export type SigningKey = z.infer<typeof signingKeySchema>;
