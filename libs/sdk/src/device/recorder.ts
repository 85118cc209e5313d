import type { Capture } from '#libs/contracts';
import { durationMs, SAMPLE_INTERVAL_MS, type CaptureKind } from '#libs/signal';
import { CaptureError, type CaptureFailure } from './capture-error.js';
import type { MotionSource, Reading, Subscription } from './platform.js';
import { toCapture } from './to-capture.js';

const IDLE_INTERVAL_MS = 100;
/** How much of a tap capture comes before the tap. */
const LEAD_IN_MS = 500;
/** The ring holds a little more than the lead-in, so that it is sure to cover it. */
const RING_MS = LEAD_IN_MS + 200;
/** How long the sensors may take to wake. */
const PATIENCE_MS = 2000;

export type Outcome = Capture | CaptureError;

interface Recording {
  kind: CaptureKind;
  /** On the sensors' clock. An `open` capture starts with the next reading. */
  start?: number;
  /** The one place that the capture goes to. */
  deliver: (outcome: Outcome) => void;
  claimed: boolean;
  watchdog: ReturnType<typeof setTimeout>;
}

/** Runs the sensors, and cuts captures from their readings, one at a time. */
export class Recorder {
  private subscription?: Subscription;
  private ring: Reading[] = [];
  private recording?: Recording;

  constructor(
    private readonly source: MotionSource,
    private readonly capturesTaps: boolean,
  ) {}

  start(): void {
    if (this.subscription) return;
    this.subscription = this.source.subscribe((reading) => this.take(reading));
    this.pace();
  }

  /** Turns the sensors off, and forgets every reading. */
  stop(reason: CaptureFailure): void {
    this.subscription?.stop();
    this.subscription = undefined;
    this.ring = [];
    this.finish(new CaptureError(reason));
  }

  /** Records, unless something is being recorded already. */
  offer(kind: CaptureKind, deliver: Recording['deliver']): void {
    if (!this.recording) this.begin(kind, deliver, false);
  }

  /** Takes over an offered recording of this kind, and displaces one of the other, so that none is used twice. */
  claim(kind: CaptureKind, deliver: Recording['deliver']): void {
    if (this.recording?.claimed) {
      deliver(new CaptureError('busy'));
    } else if (this.recording?.kind === kind) {
      this.recording = { ...this.recording, deliver, claimed: true };
    } else {
      this.finish(new CaptureError('busy'));
      this.begin(kind, deliver, true);
    }
  }

  private begin(kind: CaptureKind, deliver: Recording['deliver'], claimed: boolean): void {
    const start = kind === 'tap' ? this.startOfLeadIn() : undefined;
    if (kind === 'tap' && start === undefined) return deliver(new CaptureError('no-lead-in'));
    const watchdog = setTimeout(() => this.finish(new CaptureError('no-readings')), durationMs(kind) + PATIENCE_MS);
    this.recording = { kind, start, deliver, claimed, watchdog };
    this.pace();
  }

  private startOfLeadIn(): number | undefined {
    if (!this.capturesTaps || this.ring.length === 0) return undefined;
    const start = this.ring[this.ring.length - 1].t - LEAD_IN_MS;
    return this.ring[0].t <= start ? start : undefined;
  }

  private take(reading: Reading): void {
    if (![reading.t, reading.x, reading.y, reading.z].every(Number.isFinite)) return;
    this.ring.push(reading);
    const { recording } = this;
    if (!recording) {
      while (this.ring[0].t < reading.t - RING_MS) this.ring.shift();
    } else if (reading.sensor === 'accelerometer') {
      const { kind } = recording;
      const start = (recording.start ??= reading.t);
      if (reading.t - start < durationMs(kind)) return;
      this.finish(toCapture(this.ring, { kind, convention: this.source.convention, start }));
    }
  }

  private finish(outcome: Outcome): void {
    const { recording } = this;
    if (!recording) return;
    this.recording = undefined;
    clearTimeout(recording.watchdog);
    this.pace();
    recording.deliver(outcome);
  }

  /** A tap cannot be foreseen, so its ring has to be filled at the full rate all the time. */
  private pace(): void {
    const kind = this.capturesTaps ? 'tap' : this.recording?.kind;
    this.subscription?.setInterval(kind ? SAMPLE_INTERVAL_MS[kind] : IDLE_INTERVAL_MS);
  }
}
