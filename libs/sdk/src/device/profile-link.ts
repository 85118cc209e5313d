import { ApiError } from '../http/errors.js';
import { profilePath } from '../http/paths.js';
import { send, type Call, type Connection, type Reader } from '../http/transport.js';
import { CaptureError } from './capture-error.js';

export interface LinkOptions extends Connection {
  userId: string;
  deviceId: string;
  /** Asks your backend for a token. It is used until the service refuses it. */
  getToken: (scope: 'captures' | 'model') => Promise<string>;
}

type Scope = Parameters<LinkOptions['getToken']>[0];
type Route = Omit<Call, 'credential' | 'timeoutMs'>;

const TIMEOUT_MS = 30_000;

/** The phone's way to its own profile. Paths are relative to the profile. */
export class ProfileLink {
  readonly path: string;
  private tokens = new Map<Scope, Promise<string>>();

  constructor(readonly options: LinkOptions) {
    this.path = profilePath(options.userId, options.deviceId);
  }

  send<Result>(call: Call, read: Reader<Result>): Promise<Result> {
    return send(this.options, { ...call, path: this.path + call.path }, read);
  }

  /** Calls with a token of the scope, and once more with a new one if that has expired. */
  async call<Result>(scope: Scope, route: Route, read: Reader<Result>, mayRenew = true): Promise<Result> {
    const { tokens } = this;
    const token = tokens.get(scope) ?? this.options.getToken(scope);
    tokens.set(scope, token);
    const discard = (): boolean => tokens.get(scope) === token && tokens.delete(scope);
    token.catch(discard);
    const credential = await token;
    if (tokens !== this.tokens) throw new CaptureError('no-consent');
    try {
      return await this.send({ ...route, credential, timeoutMs: TIMEOUT_MS }, read);
    } catch (error) {
      if (!(error instanceof ApiError && error.status === 401) || tokens !== this.tokens) throw error;
      discard();
      if (!mayRenew) throw error;
      return this.call(scope, route, read, false);
    }
  }

  /** Forgets the tokens. A call that is waiting for one is never made. */
  cut(): void {
    this.tokens = new Map();
  }
}
