import { Injectable } from '@nestjs/common';
import { RateLimiterMemory, type RateLimiterRes } from 'rate-limiter-flexible';
import { Problem } from '#libs/contracts';
import { Config } from '#libs/config';

async function spend(limiter: RateLimiterMemory, key: string, limit: string): Promise<void> {
  try {
    await limiter.consume(key);
  } catch (refusal) {
    const retryAfterSeconds = Math.max(1, Math.ceil((refusal as RateLimiterRes).msBeforeNext / 1000));
    throw new Problem('rate-limited', `The limit of ${limiter.points} requests ${limit} is used up.`, {
      retryAfterSeconds,
    });
  }
}

/** Counted in each replica's memory, so that a limit costs no round trip and holds in an outage. */
@Injectable()
export class RateLimits {
  private readonly tenants: RateLimiterMemory;
  private readonly profiles: RateLimiterMemory;

  constructor({ rateLimits }: Config) {
    this.tenants = new RateLimiterMemory({ points: rateLimits.tenantPerSecond, duration: 1 });
    this.profiles = new RateLimiterMemory({ points: rateLimits.profilePerMinute, duration: 60 });
  }

  forTenant(tenant: string): Promise<void> {
    return spend(this.tenants, tenant, 'a second for this tenant');
  }

  /** Each scope has its own allowance, so that a phone's uploads cannot crowd out a score or an erasure. */
  forProfile(profile: string, scope: string): Promise<void> {
    return spend(this.profiles, `${profile}/${scope}`, 'a minute for this profile');
  }
}
