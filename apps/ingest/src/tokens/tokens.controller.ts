import { Body, Post } from '@nestjs/common';
import { mintedTokenSchema, tokenRequestSchema, type MintedToken, type TokenGrant } from '#libs/contracts';
import { Authenticated, Endpoint, ProfileController, type ProfileCaller } from '#libs/runtime';
import { TokensService } from './tokens.service.js';

@ProfileController('Tokens')
export class TokensController {
  constructor(private readonly tokens: TokensService) {}

  @Post('tokens')
  @Endpoint({
    summary: 'Mint a short-lived token for the phone',
    scope: 'tokens',
    status: 201,
    response: mintedTokenSchema,
  })
  mint(
    @Authenticated() caller: ProfileCaller,
    @Body({ schema: tokenRequestSchema }) grant: TokenGrant,
  ): Promise<MintedToken> {
    return this.tokens.mint(caller, grant);
  }
}
