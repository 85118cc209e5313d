import type { Answer, Capture, MAX_UPLOADED_CAPTURES, MintedToken, PastScore, ProfileMetrics } from '#libs/contracts';
import type { Status, TokenRequest, UploadReceipt } from '#libs/contracts';
import type { Strictness } from '#libs/recipes';
import type { CaptureKind } from '#libs/signal';
import { segment } from '../http/paths.js';
import type { Session, Unanswered } from './session.js';

const BATCH: typeof MAX_UPLOADED_CAPTURES = 100;

/** One user on one device. */
export class ProfileClient {
  constructor(
    private readonly session: Session,
    private readonly path: string,
  ) {}

  /**
   * Uploads captures to learn from, 100 to a request. Say `verified` only when the user has just passed another factor.
   * After a failure, upload them all again: an id counts once.
   */
  async upload(captures: Capture[], { verified = false } = {}): Promise<UploadReceipt> {
    let accepted = 0;
    for (let start = 0; start < captures.length; start += BATCH) {
      const upload = { verified, captures: captures.slice(start, start + BATCH) };
      accepted += (await this.session.insist<UploadReceipt>(`${this.path}/captures`, upload)).accepted;
    }
    return { accepted };
  }

  status(kind: CaptureKind = 'open'): Promise<Status> {
    return this.session.get(`${this.path}?kind=${encodeURIComponent(kind)}`);
  }

  /** A timeout or an outage yields `inconclusive`. Step up on any decision but `owner`. */
  score(captures: Capture[], { strictness }: { strictness?: Strictness } = {}): Promise<Answer | Unanswered> {
    return this.session.ask(`${this.path}/score`, { captures, strictness });
  }

  /** A short-lived credential for this profile's phone. */
  mintToken(request: TokenRequest): Promise<MintedToken> {
    return this.session.hurry('ingest', `${this.path}/tokens`, request);
  }

  /** Collects, once, the answer to a phone's request. A timeout or an outage yields `inconclusive`. */
  async redeem(scoreId: string, action: string): Promise<PastScore | Unanswered> {
    return this.session.ask(`${this.scorePath(scoreId)}/redeem`, { action });
  }

  /** Reads an earlier answer. To act on a phone's score, `redeem` it. */
  async pastScore(scoreId: string): Promise<PastScore> {
    return this.session.call({ service: 'scoring', method: 'GET', path: this.scorePath(scoreId) });
  }

  /** The signed bundle that the phone scores with offline. */
  model(kind: CaptureKind = 'open'): Promise<Uint8Array> {
    const route = {
      service: 'scoring',
      method: 'GET',
      path: `${this.path}/model?kind=${encodeURIComponent(kind)}`,
    } as const;
    return this.session.call(route, async (response) => new Uint8Array(await response.arrayBuffer()));
  }

  feedback(scoreId: string, { wasOwner }: { wasOwner: boolean }): Promise<void> {
    return this.session.command('POST', `${this.path}/feedback`, { scoreId, wasOwner });
  }

  metrics(kind: CaptureKind = 'open'): Promise<ProfileMetrics> {
    return this.session.get(`${this.path}/metrics?kind=${encodeURIComponent(kind)}`);
  }

  /** Drops all that was learnt. The profile enrols anew. */
  reset(): Promise<void> {
    return this.session.command('POST', `${this.path}/reset`);
  }

  /** Drops what was learnt from captures that arrived at or after this time. */
  forget(since: Date): Promise<void> {
    return this.session.command('POST', `${this.path}/forget`, { since });
  }

  /** JSON lines, the last of which is `{"type":"end"}`. */
  export(): Promise<ReadableStream<Uint8Array>> {
    return this.session.download(`${this.path}/export`);
  }

  erase(): Promise<void> {
    return this.session.command('DELETE', this.path);
  }

  private scorePath(scoreId: string): string {
    return `${this.path}/scores/${segment('scoreId', scoreId)}`;
  }
}
