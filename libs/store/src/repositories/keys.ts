import { createHmac, randomBytes } from 'node:crypto';
import type { EnrolmentRef } from '#libs/contracts';
import type { Axes, CaptureKind } from '#libs/signal';

// Keys are paths from the tenant down, so that all that belongs to a tenant, a user or a device is one range of keys.

const HASH_BYTES = 12;

export const randomId = (): string => randomBytes(HASH_BYTES).toString('hex');

/** Stands in for text that must not be stored or logged. Without the tenant's secret it cannot be guessed back. */
export function keyedHash(secret: Uint8Array, purpose: string, content: string | NodeJS.ArrayBufferView): string {
  return createHmac('sha256', secret).update(`${purpose}\0`).update(content).digest().toString('hex', 0, HASH_BYTES);
}

/** Padded, so that numbers sort as text. */
export const ordinal = (count: number): string => String(count).padStart(8, '0');

export const under = (key: string): { prefix: string } => ({ prefix: `${key}/` });

export const lastPart = (key: string): string => key.slice(key.lastIndexOf('/') + 1);

export const personOf = (profile: string): string => profile.split('/')[1];

export function userKey(tenant: { id: string; secret: Uint8Array }, userId: string): string {
  return `${tenant.id}/${keyedHash(tenant.secret, 'user', userId)}`;
}

export function profileKey(tenant: { id: string; secret: Uint8Array }, userId: string, deviceId: string): string {
  // The user is hashed in again, so that two users of one device cannot be linked.
  return `${userKey(tenant, userId)}/${keyedHash(tenant.secret, 'device', JSON.stringify([userId, deviceId]))}`;
}

export const generationKey = (profile: string, generation: number): string => `${profile}/${ordinal(generation)}`;

export function enrolmentKey({ profile, generation, kind }: EnrolmentRef): string {
  return `${generationKey(profile, generation)}/${kind}`;
}

export function enrolmentRefOf(key: string): EnrolmentRef {
  const [tenant, user, device, generation, kind] = key.split('/');
  return { profile: `${tenant}/${user}/${device}`, generation: Number(generation), kind: kind as CaptureKind };
}

export const populationKey = (tenant: string, kind: CaptureKind, axes: Axes): string => `${tenant}/${kind}/${axes}`;

export function populationRefOf(key: string): { tenant: string; kind: CaptureKind; axes: Axes } {
  const [tenant, kind, axes] = key.split('/');
  return { tenant, kind: kind as CaptureKind, axes: Number(axes) as Axes };
}
