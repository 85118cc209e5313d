import type { Capture, Status } from '#libs/contracts';
import type { CaptureKind } from '#libs/signal';
import { readJson } from '../http/transport.js';
import { Budget } from './budget.js';
import type { KeyValueStorage } from './platform.js';
import type { ProfileLink } from './profile-link.js';
import { UploadQueue } from './upload-queue.js';

/** Feeds the profile with captures, as many as the server asks for. Its failures are reported, and never thrown. */
export class Learner {
  readonly queue: UploadQueue;
  private readonly budgets: Map<CaptureKind, Budget>;

  constructor(
    private readonly link: ProfileLink,
    storage: KeyValueStorage,
    kinds: CaptureKind[],
    private readonly onError: (error: unknown) => void,
  ) {
    const budgetOf = (kind: CaptureKind): Budget =>
      new Budget(storage, `motionauth${link.path}/budget/${kind}`, () => this.dailyBudget(kind));
    this.budgets = new Map(kinds.map((kind) => [kind, budgetOf(kind)]));
    this.queue = new UploadQueue((captures) => this.upload(captures), onError);
  }

  async load(): Promise<void> {
    for (const budget of this.budgets.values()) await budget.load().catch(this.onError);
  }

  refresh(): void {
    for (const budget of this.budgets.values()) budget.refresh().catch(this.onError);
  }

  wants(kind: CaptureKind): boolean {
    return this.budgets.get(kind)?.hasRoom ?? false;
  }

  add(capture: Capture): void {
    this.budgets.get(capture.kind)?.spend().catch(this.onError);
    this.queue.add(capture);
  }

  private async upload(captures: Capture[]): Promise<void> {
    const route = { service: 'ingest', method: 'POST', path: '/captures', body: { captures } } as const;
    await this.link.call('captures', route, readJson);
  }

  private async dailyBudget(kind: CaptureKind): Promise<number> {
    const route = { service: 'ingest', method: 'GET', path: `?kind=${kind}` } as const;
    return (await this.link.call<Status>('captures', route, readJson)).captures.dailyBudget;
  }
}
