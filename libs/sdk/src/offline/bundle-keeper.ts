import { base64 } from '@scure/base';
import type { ModelBundle } from '#libs/contracts';
import type { KeyValueStorage } from '../device/platform.js';
import type { ProfileLink } from '../device/profile-link.js';
import { ApiError } from '../http/errors.js';
import { openBundle, type Expected } from './open-bundle.js';

interface Held {
  bundle: ModelBundle;
  etag?: string;
}

interface Download {
  bytes: Uint8Array;
  etag?: string;
}

async function readDownload(response: Response): Promise<Download | undefined> {
  if (response.status === 304) return undefined;
  return { bytes: new Uint8Array(await response.arrayBuffer()), etag: response.headers.get('etag') ?? undefined };
}

/** One kind's bundle. It is stored as it was signed, and verified again when it is read back. */
export class BundleKeeper {
  private readonly key: string;
  private held?: Promise<Held | undefined>;
  private timesDropped = 0;

  constructor(
    private readonly link: ProfileLink,
    private readonly storage: KeyValueStorage,
    private readonly expected: Expected,
    private readonly onError: (error: unknown) => void,
  ) {
    this.key = `motionauth${link.path}/model/${expected.kind}`;
  }

  current(): Promise<Held | undefined> {
    this.held ??= this.restore().catch((error: unknown) => {
      this.onError(error);
      return undefined;
    });
    return this.held;
  }

  /** A failure leaves the bundle in hand. The server's word that there is none drops it. */
  async refresh(): Promise<void> {
    const { timesDropped } = this;
    const ifNoneMatch = (await this.current())?.etag;
    const route = {
      service: 'scoring',
      method: 'GET',
      path: `/model?kind=${this.expected.kind}`,
      ifNoneMatch,
    } as const;
    try {
      if (timesDropped !== this.timesDropped) return;
      const download = await this.link.call('model', route, readDownload);
      if (download && timesDropped === this.timesDropped) await this.keep(download);
    } catch (error) {
      if (error instanceof ApiError && error.code === 'model-not-available') await this.drop();
      else this.onError(error);
    }
  }

  async drop(): Promise<void> {
    this.timesDropped++;
    this.held = Promise.resolve(undefined);
    await this.storage.removeItem(this.key);
  }

  private async keep({ bytes, etag }: Download): Promise<void> {
    this.held = Promise.resolve({ bundle: openBundle(bytes, this.expected), etag });
    await this.storage.setItem(this.key, JSON.stringify({ etag, signed: base64.encode(bytes) }));
  }

  private async restore(): Promise<Held | undefined> {
    const stored = await this.storage.getItem(this.key);
    if (stored === null) return undefined;
    const { etag, signed } = JSON.parse(stored) as { etag?: string; signed: string };
    return { bundle: openBundle(base64.decode(signed), this.expected), etag };
  }
}
