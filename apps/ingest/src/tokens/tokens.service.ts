import { Injectable } from '@nestjs/common';
import { isoTime, Problem, type MintedToken, type TokenGrant } from '#libs/contracts';
import type { ProfileCaller } from '#libs/runtime';
import { Profiles, Tokens } from '#libs/store';

@Injectable()
export class TokensService {
  constructor(
    private readonly profiles: Profiles,
    private readonly tokens: Tokens,
  ) {}

  async mint({ tenant, key, path }: ProfileCaller, grant: TokenGrant): Promise<MintedToken> {
    if (!key.scopes.includes(grant.scope)) {
      throw new Problem('forbidden', `The key lacks the scope "${grant.scope}", so it cannot pass it on.`, {
        field: 'scope',
      });
    }
    const { token, text } = await this.tokens.mint(tenant, key, await this.profiles.findOrCreate(path), grant);
    return { token: text, expiresAt: isoTime(token.expiresAt) };
  }
}
