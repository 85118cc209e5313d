import type { TokenGrant } from '#libs/contracts';
import type { Store } from '../table.js';
import type { ApiKey } from './api-keys.js';
import { newCredential } from './credentials.js';
import { Documents } from './documents.js';
import { generationKey } from './keys.js';
import type { Profile } from './profiles.js';
import type { Tenant } from './tenants.js';

export interface Token {
  path: string;
  grant: TokenGrant;
  /** A token dies with the key that minted it. */
  keyHash: string;
  expiresAt: number;
  /** The one request that a scoring token has been spent on. */
  spentOn: string | null;
}

const pathOf = (profile: Profile, hash: string): string => `${generationKey(profile.key, profile.generation)}/${hash}`;

/** Keyed under a profile's generation, so that no other profile, and no reset or erased one, can find a token. */
export class Tokens extends Documents<Token> {
  constructor(store: Store) {
    super(store.table('tokens'), ({ expiresAt }) => ({ expiresAt }));
  }

  async mint(
    tenant: Tenant,
    key: ApiKey,
    profile: Profile,
    grant: TokenGrant,
  ): Promise<{ token: Token; text: string }> {
    const { text, hash } = newCredential('token', tenant.name);
    const expiresAt = Date.now() + grant.ttlSeconds * 1000;
    const token: Token = { path: pathOf(profile, hash), grant, keyHash: key.hash, expiresAt, spentOn: null };
    await this.table.put([{ key: token.path, value: token, expiresAt }]);
    return { token, text };
  }

  find(profile: Profile, hash: string): Promise<Token | undefined> {
    return this.get(pathOf(profile, hash));
  }

  /** True for the first request and for its retries. */
  async spend({ path }: Token, request: string): Promise<boolean> {
    const spent = await this.amend(path, (token) =>
      (token.spentOn ?? request) === request ? { ...token, spentOn: request } : undefined,
    );
    return spent !== undefined;
  }
}
