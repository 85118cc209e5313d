import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { motionauth } from './cli.js';
import { Partner } from './partner.js';
import { ServiceProcess, type Settings } from './service-process.js';

/** The built `motionauth serve`, as a process of its own on a fresh data directory. */
export class Serve extends ServiceProcess {
  readonly data: string;

  constructor(settings: Settings = {}) {
    const data = mkdtempSync(join(tmpdir(), 'motionauth-'));
    super(['serve', '--data', data], settings);
    this.data = data;
  }

  /** Without any line that a kill cut short. */
  get logs() {
    return this.output.filter((line) => /^\{.*\}$/.test(line)).map((line) => JSON.parse(line));
  }

  /** After a stop, it starts again on the same data and port. */
  override start() {
    return super.start(this.url ? { MOTIONAUTH_PORT: new URL(this.url).port } : {});
  }

  async dispose() {
    await this.kill();
    rmSync(this.data, { recursive: true, force: true });
  }

  cli(...args: string[]) {
    return motionauth([...args, '--data', this.data]);
  }

  async partner(tenant: string, ...flags: string[]) {
    return new Partner(await this.cli('keys', 'create', '--tenant', tenant, ...flags), this.url ?? '');
  }
}
