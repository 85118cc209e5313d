import { Piscina } from 'piscina';
import { SECOND } from '#libs/contracts';
import type { Metrics } from './metrics.js';

/** The job itself went wrong. Unlike an outage, trying again at once would only hold up everyone else's work. */
export class JobFailedError extends Error {}

/** Runs the default export of `file` in worker threads, so that requests, probes and heartbeats are never kept waiting. */
export class WorkerPool<Job, Result> {
  private readonly threads: Piscina<Job, Result>;

  constructor(
    private readonly job: 'labels' | 'profile' | 'population',
    file: URL,
    maxThreads: number,
    private readonly metrics: Metrics,
  ) {
    // Idle threads end, and take their cached models and wasm heaps with them.
    const lifetime = { minThreads: 0, maxThreads, idleTimeout: 30 * SECOND };
    // When cores are short, training gives way to requests.
    this.threads = new Piscina({ filename: file.href, ...lifetime, niceIncrement: 5, recordTiming: false });
  }

  async run(job: Job, signal?: AbortSignal): Promise<Result> {
    const finished = this.metrics.jobDuration.startTimer({ task: this.job });
    try {
      const result = await this.threads.run(job, { signal });
      finished();
      return result;
    } catch (error) {
      if (!signal?.aborted) this.metrics.jobFailures.inc({ task: this.job });
      throw new JobFailedError(`A ${this.job} job failed: ${error instanceof Error ? error.stack : String(error)}`);
    }
  }

  close(): Promise<void> {
    return this.threads.destroy();
  }
}
