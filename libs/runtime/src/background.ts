import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from './logger.js';

/** The process's periodic work, and the signal that tells all long work to wind down. */
export class Background {
  private readonly controller = new AbortController();
  private readonly loops: Promise<void>[] = [];
  readonly stopping = this.controller.signal;

  constructor(private readonly logger: Logger) {}

  /** Runs `step` until shutdown, never twice at once. It runs again without a pause if it resolves to true. */
  repeat(name: string, pause: number, step: () => Promise<boolean>): void {
    this.loops.push(this.loop(name, pause, step));
  }

  async stop(): Promise<void> {
    this.controller.abort();
    await Promise.all(this.loops);
  }

  private async loop(name: string, pause: number, step: () => Promise<boolean>): Promise<void> {
    while (!this.stopping.aborted) {
      const busy = await step().catch((error: unknown) => {
        this.logger.warn({ task: name, error }, 'Periodic work failed and will be tried again');
        return false;
      });
      await sleep(busy ? 0 : pause, undefined, { signal: this.stopping }).catch(() => undefined);
    }
  }
}
