import { Get, Headers, Query, Res } from '@nestjs/common';
import { ApiHeader, ApiProduces, ApiResponse } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { BUNDLE_MEDIA_TYPE, kindSchema, signingKeySchema, type SigningKey } from '#libs/contracts';
import { Authenticated, Endpoint, ProfileController, TenantController } from '#libs/runtime';
import type { Caller, ProfileCaller } from '#libs/runtime';
import type { CaptureKind } from '#libs/signal';
import { BundlesService } from './bundles.service.js';
import { seal, signingKeyOf } from './signing.js';

@ProfileController('Offline scoring')
export class BundlesController {
  constructor(private readonly bundles: BundlesService) {}

  @Get('model')
  @Endpoint({ summary: 'Download a signed model, to score on the phone', scope: 'model', tokens: true })
  @ApiHeader({ name: 'if-none-match', required: false })
  @ApiProduces(BUNDLE_MEDIA_TYPE)
  @ApiResponse({ status: 304, description: 'The bundle with this ETag is still the current one.' })
  async download(
    @Authenticated() caller: ProfileCaller,
    @Query('kind', { schema: kindSchema }) kind: CaptureKind,
    @Headers('if-none-match') held: string | undefined,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const { bundle, etag } = await this.bundles.find(caller, kind);
    reply.header('etag', etag);
    // The header may be a list, and a compressing proxy makes an ETag weak.
    await (held?.includes(etag)
      ? reply.code(304).send()
      : reply.type(BUNDLE_MEDIA_TYPE).send(seal(caller.tenant, bundle)));
  }
}

@TenantController('Offline scoring')
export class SigningKeyController {
  @Get('signing-key')
  @Endpoint({ summary: 'Read the public key that signs models', scope: 'model', response: signingKeySchema })
  read(@Authenticated() { tenant }: Caller): SigningKey {
    return signingKeyOf(tenant);
  }
}
