import { Injectable } from '@nestjs/common';
import { SECOND } from '#libs/contracts';
import { Background } from '#libs/runtime';
import { Populations, type PopulationState } from '#libs/store';

const LEASE = 15 * SECOND;

export interface Lease {
  /** The number that the new version will have. */
  fence: number;
  /** Fires when the lease is lost or the process is stopping. */
  signal: AbortSignal;
  /** Changes the population, unless a later fit or a rollback has overtaken this lease. */
  commit(change: (state: PopulationState) => PopulationState): Promise<PopulationState | undefined>;
}

/** Lets one replica at a time fit a population. The lease is renewed while it works, and runs out if it dies. */
@Injectable()
export class PopulationLease {
  constructor(
    private readonly populations: Populations,
    private readonly background: Background,
  ) {}

  /** Does nothing if another replica holds the lease, or has taken it since `read`. */
  async during(population: string, read: PopulationState, work: (lease: Lease) => Promise<void>): Promise<void> {
    const fence = read.counter + 1;
    const taken = await this.populations.amend(population, (state) =>
      state.counter === read.counter && state.leaseUntil <= Date.now()
        ? { ...state, counter: fence, leaseUntil: Date.now() + LEASE }
        : undefined,
    );
    if (!taken) return;

    const lost = new AbortController();
    const abort = (): void => lost.abort();
    const commit: Lease['commit'] = (change) =>
      this.populations.amend(population, (state) =>
        state.counter === fence && state.leaseUntil > 0 ? change(state) : undefined,
      );
    const renew = async (): Promise<void> => {
      if (!(await commit((state) => ({ ...state, leaseUntil: Date.now() + LEASE })))) abort();
    };
    // A renewal that fails in an outage is no reason to give up a long fit: the fence keeps its result safe.
    const renewal = setInterval(() => void renew().catch(() => undefined), LEASE / 3);
    this.background.stopping.addEventListener('abort', abort);
    if (this.background.stopping.aborted) abort();
    try {
      await work({ fence, signal: lost.signal, commit });
    } finally {
      clearInterval(renewal);
      this.background.stopping.removeEventListener('abort', abort);
      await commit((state) => ({ ...state, leaseUntil: 0 }));
    }
  }
}
