import type { AuditEntry, AuditPage, SigningKey } from '#libs/contracts';
import { profilePath, userPath } from '../http/paths.js';
import { ProfileClient } from './profile-client.js';
import { Session, type ClientOptions } from './session.js';
import { UserClient } from './user-client.js';

/** The API, for a partner's backend. */
export class MotionAuthClient {
  private readonly session: Session;

  constructor(options: ClientOptions) {
    this.session = new Session(options);
  }

  profile(userId: string, deviceId: string): ProfileClient {
    return new ProfileClient(this.session, profilePath(userId, deviceId));
  }

  user(userId: string): UserClient {
    return new UserClient(this.session, userPath(userId));
  }

  /** The public key that signs the tenant's offline models. It never changes. */
  async signingKey(): Promise<string> {
    const route = { service: 'scoring', method: 'GET', path: '/v1/signing-key' } as const;
    return (await this.session.call<SigningKey>(route)).publicKey;
  }

  /** JSON lines, the last of which is `{"type":"end"}`. */
  exportTenant(): Promise<ReadableStream<Uint8Array>> {
    return this.session.download('/v1/tenant/export');
  }

  /** Erases everything, this client's key included. `confirm` is the tenant's name. */
  eraseTenant({ confirm }: { confirm: string }): Promise<void> {
    return this.session.command('DELETE', `/v1/tenant?confirm=${encodeURIComponent(confirm)}`);
  }

  /** The audit log, oldest first, from its start or after the entry with the given id. */
  async *auditLog({ after }: { after?: string } = {}): AsyncGenerator<AuditEntry> {
    do {
      const query = after === undefined ? '' : `?after=${encodeURIComponent(after)}`;
      const { entries } = await this.session.get<AuditPage>(`/v1/tenant/audit${query}`);
      yield* entries;
      after = entries.at(-1)?.id;
    } while (after !== undefined);
  }
}
