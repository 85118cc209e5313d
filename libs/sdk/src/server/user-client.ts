import type { DeviceList } from '#libs/contracts';
import type { Session } from './session.js';

/** One user, on all their devices. */
export class UserClient {
  constructor(
    private readonly session: Session,
    private readonly path: string,
  ) {}

  async devices(): Promise<DeviceList['devices']> {
    return (await this.session.get<DeviceList>(`${this.path}/devices`)).devices;
  }

  /** JSON lines, the last of which is `{"type":"end"}`. */
  export(): Promise<ReadableStream<Uint8Array>> {
    return this.session.download(`${this.path}/export`);
  }

  erase(): Promise<void> {
    return this.session.command('DELETE', this.path);
  }
}
