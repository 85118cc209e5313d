import type { Capture, SealedAnswer } from '#libs/contracts';
import type { CaptureKind } from '#libs/signal';
import { readJson } from '../http/transport.js';
import { CaptureError, type CaptureFailure } from './capture-error.js';
import { Learner } from './learner.js';
import type { Platform } from './platform.js';
import { ProfileLink, type LinkOptions } from './profile-link.js';
import { Recorder } from './recorder.js';

export interface DeviceOptions extends LinkOptions {
  platform: Platform;
  /** What is captured and uploaded in the background. Default: `['open']`. */
  kinds?: CaptureKind[];
  /** How long `score` waits for the service. Default: 5,000. */
  scoreTimeoutMs?: number;
  /** Hears why a capture was dropped or a request failed. Nothing needs to be done about it. */
  onError?: (error: unknown) => void;
}

/** motionauth on the phone, for one signed-in user. */
export class MotionAuthDevice {
  /** For the offline scorer. */
  readonly link: ProfileLink;
  /** What else is forgotten when consent is withdrawn. */
  readonly onWithdrawal = new Set<() => Promise<void>>();
  private readonly recorder: Recorder;
  private readonly learner: Learner;
  /** The grant that is in force or being made. One that finds another here was overtaken by a withdrawal. */
  private grant?: object;
  private unwatch?: () => void;
  private wasVisible = false;
  private paused = false;

  constructor(readonly options: DeviceOptions) {
    const { platform, kinds = ['open'] } = options;
    this.link = new ProfileLink(options);
    this.recorder = new Recorder(platform.source, kinds.includes('tap'));
    this.learner = new Learner(this.link, platform.storage, kinds, (error) => options.onError?.(error));
  }

  get hasConsent(): boolean {
    return this.unwatch !== undefined;
  }

  /** Captures that are waiting to be uploaded. */
  get queued(): number {
    return this.learner.queue.size;
  }

  /** Starts capturing, if the system allows it. Call it from a click: iOS prompts only then. */
  async grantConsent(): Promise<boolean> {
    const grant = (this.grant ??= {});
    const { platform } = this.options;
    if (!(await platform.source.requestAccess())) return false;
    await this.learner.load();
    if (this.grant !== grant) return false;
    this.unwatch ??= platform.watch({ onChange: () => void this.follow(), onTap: () => this.tap() });
    this.follow();
    return true;
  }

  /** Stops the sensors at once, and drops queued captures, tokens and offline models. */
  async withdrawConsent(): Promise<void> {
    this.unwatch?.();
    this.unwatch = this.grant = undefined;
    this.follow();
    this.learner.queue.clear();
    this.link.cut();
    await Promise.all([...this.onWithdrawal].map((forget) => forget()));
  }

  /** Turns the sensors off while a password or a PIN is entered. Browsers do this by themselves. */
  pause(): void {
    this.paused = true;
    this.follow();
  }

  resume(): void {
    this.paused = false;
    this.follow();
  }

  /** Tells of a touch. Browsers do this by themselves. */
  tap(): void {
    if (!this.follow()) this.learnFrom('tap');
  }

  /** Records a capture that the SDK will not upload. Use it once: score it, or have your backend upload it. */
  record(kind: CaptureKind = 'open'): Promise<Capture> {
    return new Promise((resolve, reject) => {
      const obstacle = this.follow();
      if (obstacle) throw new CaptureError(obstacle);
      this.recorder.claim(kind, (outcome) => (outcome instanceof CaptureError ? reject(outcome) : resolve(outcome)));
    });
  }

  /**
   * Has the captures scored, or a new one, and gives the id that your backend redeems.
   * It never rejects: null means that there is no answer, and that the backend should step up.
   */
  async score(token: string, captures?: Capture[]): Promise<string | null> {
    try {
      const body = { captures: captures ?? [await this.record()] };
      if (!this.hasConsent) throw new CaptureError('no-consent');
      const timeoutMs = this.options.scoreTimeoutMs ?? 5000;
      const call = { service: 'scoring', method: 'POST', path: '/score', body, credential: token, timeoutMs } as const;
      return (await this.link.send<SealedAnswer>(call, readJson)).scoreId;
    } catch (error) {
      this.options.onError?.(error);
      return null;
    }
  }

  private obstacle(): CaptureFailure | undefined {
    const { platform } = this.options;
    if (!this.hasConsent) return 'no-consent';
    if (!platform.isVisible()) return 'hidden';
    return this.paused || platform.isEnteringSecret() ? 'paused' : undefined;
  }

  /** Brings the sensors in line with the app's state, and tells why they are off, if they are. */
  private follow(): CaptureFailure | undefined {
    const obstacle = this.obstacle();
    const isVisible = obstacle === undefined || obstacle === 'paused';
    const cameForward = isVisible && !this.wasVisible;
    this.wasVisible = isVisible;
    if (obstacle) this.recorder.stop(obstacle);
    else this.recorder.start();
    if (cameForward) this.learner.refresh();
    if (cameForward && !obstacle) this.learnFrom('open');
    return obstacle;
  }

  private learnFrom(kind: CaptureKind): void {
    if (!this.learner.wants(kind)) return;
    this.recorder.offer(kind, (outcome) =>
      outcome instanceof CaptureError ? this.options.onError?.(outcome) : this.learner.add(outcome),
    );
  }
}
