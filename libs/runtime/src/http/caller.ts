import { createParamDecorator } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import type { ApiKey, Profile, Tenant, Token } from '#libs/store';

/** Who is asking: a partner's backend with a key, or a phone with a token that the key minted. */
export interface Caller {
  tenant: Tenant;
  key: ApiKey;
  /** Set for a phone, with the one profile that it may act on. */
  phone?: { token: Token; profile: Profile };
  traceparent: string;
}

export interface UserCaller extends Caller {
  userKey: string;
}

export interface ProfileCaller extends Caller {
  path: Pick<Profile, 'key' | 'userId' | 'deviceId'>;
}

declare module 'fastify' {
  interface FastifyRequest {
    caller: Caller | null;
  }
}

/** The authenticated caller: a `ProfileCaller` on a profile's routes, and a `UserCaller` on a user's. */
export const Authenticated = createParamDecorator(
  (_, context) => context.switchToHttp().getRequest<FastifyRequest>().caller,
);
