import { Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { idSchema, Problem } from '#libs/contracts';
import { ApiKeys, parseCredential, profileKey, Profiles, Tenants, Tokens, userKey, type Tenant } from '#libs/store';
import type { Caller, ProfileCaller, UserCaller } from './caller.js';
import type { Access } from './endpoint.js';
import { RateLimits } from './rate-limits.js';
import { validate } from './validation.js';

type Subject = Partial<Pick<UserCaller, 'userKey'> & Pick<ProfileCaller, 'path'>>;
type Identity = Pick<Caller, 'key' | 'phone'>;

const unauthenticated = (): Problem =>
  new Problem('unauthenticated', 'Send "Authorization: Bearer" and a valid key, or a live token for this profile.');

function subjectOf(tenant: Tenant, parameters: { userId?: string; deviceId?: string }): Subject {
  if (parameters.userId === undefined) return {};
  const userId = validate(idSchema, parameters.userId, 'userId');
  if (parameters.deviceId === undefined) return { userKey: userKey(tenant, userId) };
  const deviceId = validate(idSchema, parameters.deviceId, 'deviceId');
  return { path: { key: profileKey(tenant, userId, deviceId), userId, deviceId } };
}

function authorise({ key, phone }: Identity, { scope, tokens }: Access): void {
  if (phone && !(tokens && phone.token.grant.scope === scope)) {
    throw new Problem('forbidden', `A token with the scope "${phone.token.grant.scope}" cannot be used here.`);
  }
  if (!key.scopes.includes(scope)) throw new Problem('forbidden', `The key lacks the scope "${scope}".`);
}

/** Decides whether a request may go on, before a byte of its body is read. */
@Injectable()
export class Gatekeeper {
  constructor(
    private readonly tenants: Tenants,
    private readonly keys: ApiKeys,
    private readonly tokens: Tokens,
    private readonly profiles: Profiles,
    private readonly limits: RateLimits,
  ) {}

  async admit(request: FastifyRequest, access: Access): Promise<Caller> {
    const credential = parseCredential(request.headers.authorization?.replace(/^Bearer +/i, '') ?? '');
    const tenant = credential && (await this.tenants.named(credential.tenantName));
    if (!credential || !tenant) throw unauthenticated();
    const subject = subjectOf(tenant, request.params as object);
    const identity = await (credential.type === 'key'
      ? this.identifyKey(tenant, credential.hash)
      : this.identifyToken(tenant, credential.hash, subject));
    authorise(identity, access);
    // The profile's limit comes first, so that one runaway phone cannot use up its tenant's.
    if (subject.path && !tenant.sandbox) await this.limits.forProfile(subject.path.key, access.scope);
    await this.limits.forTenant(tenant.id);
    return { tenant, ...identity, ...subject, traceparent: request.id };
  }

  private async identifyKey(tenant: Tenant, hash: string): Promise<Identity> {
    const key = await this.keys.findValid(tenant, hash);
    if (!key) throw unauthenticated();
    return { key };
  }

  private async identifyToken(tenant: Tenant, hash: string, { path }: Subject): Promise<Identity> {
    const profile = path && (await this.profiles.find(path.key));
    const token = profile && (await this.tokens.find(profile, hash));
    if (!profile || !token) throw unauthenticated();
    return { ...(await this.identifyKey(tenant, token.keyHash)), phone: { token, profile } };
  }
}
