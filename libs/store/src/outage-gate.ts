import { setTimeout as sleep } from 'node:timers/promises';

/** A call this slow starts a probe, and a probe this slow is an outage: two seconds in all. */
const SUSPECT_AFTER_MS = 500;
const PROBE_PATIENCE_MS = 1500;
const PROBE_INTERVAL_MS = 250;

/**
 * Makes calls to a server fail quickly when it is down, without putting a deadline on calls that are merely large.
 * A slow or failed call starts a probe. Once a probe fails, waiting and new calls are refused until one succeeds.
 */
export class OutageGate {
  private readonly waiting = new Set<(error: Error) => void>();
  private outage?: Error;
  private probing = false;
  private closed = false;

  constructor(
    private readonly probe: () => Promise<unknown>,
    private readonly unavailable: (cause: Error) => Error,
  ) {}

  /** `limitMs` is for a call that can hang on one server of a cluster while the probe reaches another. */
  run<T>(call: () => Promise<T>, limitMs = Infinity): Promise<T> {
    if (this.outage) return Promise.reject(this.outage);
    return new Promise((resolve, reject) => {
      let waited = 0;
      const timer = setInterval(() => {
        waited += SUSPECT_AFTER_MS;
        if (waited < limitMs) void this.investigate();
        else fail(this.unavailable(new Error('the call took too long')));
      }, SUSPECT_AFTER_MS);
      const forget = (): void => {
        clearInterval(timer);
        this.waiting.delete(fail);
      };
      const fail = (error: Error): void => {
        forget();
        reject(error);
        void this.investigate();
      };
      this.waiting.add(fail);
      call().then((result) => {
        forget();
        resolve(result);
      }, fail);
    });
  }

  close(): void {
    this.closed = true;
    this.declare(new Error('the connection is closed'));
  }

  private async investigate(): Promise<void> {
    if (this.probing) return;
    this.probing = true;
    while (!this.closed && !(await this.answers())) await sleep(PROBE_INTERVAL_MS, undefined, { ref: false });
    if (!this.closed) this.outage = undefined;
    this.probing = false;
  }

  private async answers(): Promise<boolean> {
    let verdict: NodeJS.Immediate | undefined;
    const timer = setTimeout(() => {
      // If it was this process that stalled, the answer is already here, and is read before an immediate runs.
      verdict = setImmediate(() => this.declare(new Error('it does not answer')));
    }, PROBE_PATIENCE_MS);
    try {
      await this.probe();
      return true;
    } catch (error) {
      this.declare(error as Error);
      return false;
    } finally {
      clearTimeout(timer);
      clearImmediate(verdict);
    }
  }

  private declare(cause: Error): void {
    this.outage = this.unavailable(cause);
    for (const fail of this.waiting) fail(this.outage);
  }
}
