import { base64urlnopad } from '@scure/base';
import type { Capture } from '#libs/contracts';
import type { Strictness } from '#libs/recipes';
import type { CaptureKind } from '#libs/signal';
import type { MotionAuthDevice } from '../device/device.js';
import { advise, assertScorable, inconclusive, type AdvisoryAnswer } from './advise.js';
import { BundleKeeper } from './bundle-keeper.js';
import { warmUp } from './warm-up.js';

/** Scores on the phone, with a model that the service has signed. */
export class OfflineScorer {
  private readonly keepers: Record<CaptureKind, BundleKeeper>;

  /** `signingKey` is the tenant's public key. Build it into the app: one fetched beside the model proves nothing. */
  constructor(
    private readonly device: MotionAuthDevice,
    { signingKey }: { signingKey: string },
  ) {
    if (!/^[\w-]{43}$/.test(signingKey))
      throw new TypeError('signingKey must be the publicKey of GET /v1/signing-key.');
    const publicKey = base64urlnopad.decode(signingKey);
    const { userId, deviceId, platform } = device.options;
    const keeperOf = (kind: CaptureKind): BundleKeeper =>
      new BundleKeeper(device.link, platform.storage, { publicKey, userId, deviceId, kind }, (e) => this.report(e));
    this.keepers = { open: keeperOf('open'), tap: keeperOf('tap') };
    for (const keeper of Object.values(this.keepers)) device.onWithdrawal.add(() => keeper.drop());
  }

  /** Fetches the model if it has changed, readies it, and tells whether one is in hand. Call it whenever the app starts. */
  async refresh(kind: CaptureKind = 'open'): Promise<boolean> {
    if (!this.device.hasConsent) return false;
    await this.keepers[kind].refresh();
    const held = await this.keepers[kind].current();
    if (!held || Date.now() >= held.bundle.expiresAt) return false;
    try {
      warmUp(held.bundle);
    } catch (error) {
      this.report(error);
    }
    return true;
  }

  /** Uses no network. */
  async score(captures: Capture[], { strictness }: { strictness?: Strictness } = {}): Promise<AdvisoryAnswer> {
    assertScorable(captures);
    const held = await this.keepers[captures[0].kind].current();
    if (!held) return inconclusive(['no-model']);
    try {
      return advise(held.bundle, captures, strictness ?? 'balanced');
    } catch (error) {
      // Such as an engine without WebAssembly.
      this.report(error);
      return inconclusive(['scoring-failed']);
    }
  }

  private report(error: unknown): void {
    this.device.options.onError?.(error);
  }
}
