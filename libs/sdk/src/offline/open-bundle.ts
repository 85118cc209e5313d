import { hashes, verify } from '@noble/ed25519';
import { sha512 } from '@noble/hashes/sha2.js';
import type { Unpackr as Decoder } from 'msgpackr';
import { Unpackr } from 'msgpackr/unpack';
import type { BUNDLE_FORMAT, ModelBundle } from '#libs/contracts';
import { fusedScorer } from '#libs/recipes';

// WebCrypto is missing from React Native, and its Ed25519 from older browsers.
hashes.sha512 ??= sha512;

const FORMAT: typeof BUNDLE_FORMAT = 1;
const SIGNATURE_BYTES = 64;

const CAUSES = {
  'bad-signature': 'The model is damaged, or was not signed with the pinned key.',
  'unknown-format': 'The model is of another version than this SDK reads.',
  'wrong-profile': 'The model is for another user, device or kind of capture.',
} as const;

export class BundleError extends Error {
  override readonly name = 'BundleError';

  constructor(readonly reason: keyof typeof CAUSES) {
    super(CAUSES[reason]);
  }
}

/** The key is the tenant's own, so it stands for the tenant. */
export type Expected = Pick<ModelBundle, 'userId' | 'deviceId' | 'kind'> & { publicKey: Uint8Array };

/** The entry point without the encoder is half the size, but its own types do not resolve. */
const decoder = new (Unpackr as typeof Decoder)({ moreTypes: true, useRecords: false });

function decode(content: Uint8Array): Partial<ModelBundle> | null | undefined {
  try {
    return decoder.unpack(content) as Partial<ModelBundle>;
  } catch {
    return undefined;
  }
}

/** Nothing is decoded before the signature holds. Expiry is left to the time of use. */
export function openBundle(bytes: Uint8Array, { publicKey, userId, deviceId, kind }: Expected): ModelBundle {
  const [signature, content] = [bytes.subarray(0, SIGNATURE_BYTES), bytes.subarray(SIGNATURE_BYTES)];
  if (content.length === 0 || !verify(signature, content, publicKey, { zip215: false })) {
    throw new BundleError('bad-signature');
  }
  const bundle = decode(content);
  if (bundle?.format !== FORMAT || bundle.recipeVersion !== fusedScorer.version)
    throw new BundleError('unknown-format');
  if (bundle.userId !== userId || bundle.deviceId !== deviceId || bundle.kind !== kind) {
    throw new BundleError('wrong-profile');
  }
  return bundle as ModelBundle;
}
