import { browserPlatform, MotionAuthDevice, OfflineScorer } from '#libs/sdk';
import type { Capture, MotionSource, Status } from '#libs/sdk';
import { backendFor, type Backend, type Verdict } from './backend.js';
import * as view from './view.js';

const sleep = (milliseconds: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** One person's way through the trial. */
export class Visit {
  private readonly backend: Backend;
  private readonly device: MotionAuthDevice;

  constructor(visitor: string, source: MotionSource) {
    this.backend = backendFor(visitor);
    this.device = new MotionAuthDevice({
      url: new URL('.', location.href).href,
      userId: visitor,
      deviceId: 'phone',
      // The model is kept only as long as the tab.
      platform: browserPlatform({ source, storage: sessionStorage }),
      // Nothing is uploaded in the background, where the friend would be learnt as the owner.
      kinds: [],
      getToken: (scope) => this.token(scope),
      onError: view.showError,
    });
  }

  begin(): Promise<boolean> {
    return this.device.grantConsent();
  }

  async enrol(): Promise<void> {
    await this.repeat(async () => {
      // Minting a token makes the profile, which has no status before.
      await this.token('model');
      return true;
    });
    let sent = 0;
    await this.repeat(async () => {
      const status = await this.backend('status');
      if (status.state === 'ready') return true;
      const { usable, discarded, needed } = status.captures;
      // The server counts a capture a moment after accepting it.
      sent = Math.max(sent, usable + discarded);
      view.showProgress(Math.min(sent - discarded, usable + needed), usable + needed);
      if (sent - discarded >= usable + needed) return this.awaitTraining(status);
      await this.backend('enrol', await this.device.record());
      sent++;
      view.showNotice();
      return false;
    });
  }

  async keepScoring(): Promise<void> {
    let offline: OfflineScorer | undefined;
    await this.repeat(async () => {
      if (!offline) {
        offline = new OfflineScorer(this.device, await this.backend('key'));
        await offline.refresh();
      }
      const captures = [await this.device.record()];
      const isOffline = view.checkbox('offline').checked;
      view.showNotice();
      const verdict = await (isOffline ? offline.score(captures) : this.scoreOnServer(captures));
      if (verdict) view.showVerdict(verdict, isOffline);
      return false;
    });
  }

  async erase(): Promise<void> {
    await this.device.withdrawConsent();
    await this.backend('erase');
  }

  private async awaitTraining({ waitingFor, training }: Status): Promise<false> {
    if (waitingFor === 'population-too-small' && training === 'idle') {
      view.showNotice('This phone has no gyroscope, so the simulated people cannot be compared with it.');
    }
    await sleep(500);
    return false;
  }

  private async scoreOnServer(captures: Capture[]): Promise<Verdict | undefined> {
    const scoreId = await this.device.score(await this.token('score'), captures);
    return scoreId === null ? undefined : this.backend('redeem', { scoreId });
  }

  private async token(scope: string): Promise<string> {
    return (await this.backend('token', { scope })).token;
  }

  /** Until the step is done or consent is withdrawn. A failure is shown, and the step is tried again. */
  private async repeat(step: () => Promise<boolean>): Promise<void> {
    const fail = async (error: unknown): Promise<false> => {
      if (this.device.hasConsent) view.showError(error);
      await sleep(500);
      return false;
    };
    while (this.device.hasConsent) if (await step().catch(fail)) return;
  }
}
