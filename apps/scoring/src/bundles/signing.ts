import { createPrivateKey, createPublicKey, hkdfSync, sign, type KeyObject } from 'node:crypto';
import type { ModelBundle, SigningKey } from '#libs/contracts';
import { pack, type Tenant } from '#libs/store';

const PURPOSE = 'motionauth model bundle signing key 1';
/** What comes before the 32-byte seed in an Ed25519 key's PKCS #8 form (RFC 8410). */
const PKCS8_PREFIX = Buffer.from('302e020100300506032b657004220420', 'hex');

/** Derived, so that every replica has it, none stores it, and it ends with the tenant. */
function privateKeyOf({ secret }: Pick<Tenant, 'secret'>): KeyObject {
  const seed = new Uint8Array(hkdfSync('sha256', secret, '', PURPOSE, 32));
  return createPrivateKey({ key: Buffer.concat([PKCS8_PREFIX, seed]), format: 'der', type: 'pkcs8' });
}

export function signingKeyOf(tenant: Pick<Tenant, 'secret'>): SigningKey {
  const { x } = createPublicKey(privateKeyOf(tenant)).export({ format: 'jwk' });
  return { algorithm: 'Ed25519', publicKey: x as string };
}

export function seal(tenant: Pick<Tenant, 'secret'>, bundle: ModelBundle): Buffer {
  const content = pack(bundle);
  return Buffer.concat([sign(null, content, privateKeyOf(tenant)), content]);
}
