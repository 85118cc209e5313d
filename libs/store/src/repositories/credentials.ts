import { createHash, randomBytes } from 'node:crypto';

/** The prefixes let secret scanners, and people, tell a backend's key from a phone's token. */
const PREFIXES = { key: 'mak', token: 'mat' };
const CREDENTIAL = /^(mak|mat)\.([\w-]{1,40})\.[\w-]{43}$/;

export interface Credential {
  type: keyof typeof PREFIXES;
  tenantName: string;
  /** All that is stored of it. A fast hash is enough for 256 random bits. */
  hash: string;
}

const hashOf = (text: string): string => createHash('sha256').update(text).digest('hex');

export function newCredential(type: Credential['type'], tenantName: string): { text: string; hash: string } {
  const text = `${PREFIXES[type]}.${tenantName}.${randomBytes(32).toString('base64url')}`;
  return { text, hash: hashOf(text) };
}

export function parseCredential(text: string): Credential | undefined {
  const match = CREDENTIAL.exec(text);
  if (!match) return undefined;
  return { type: match[1] === PREFIXES.key ? 'key' : 'token', tenantName: match[2], hash: hashOf(text) };
}
