import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { Partner } from './partner.js';

export const BIN = fileURLToPath(new URL('../../bin/motionauth.js', import.meta.url));

export async function motionauth(args: string[], env = {}) {
  const { stdout } = await promisify(execFile)(process.execPath, [BIN, ...args], { env: { ...process.env, ...env } });
  return stdout.trim();
}

/** The built `motionauth serve`, as a process of its own on a fresh data directory. */
export class Serve {
  readonly data = mkdtempSync(join(tmpdir(), 'motionauth-'));
  readonly logs = [];
  url = '';
  opsUrl = '';
  private child;

  constructor(private readonly env = {}) {}

  /** After a stop, it starts again on the same data and port. */
  async start() {
    const port = this.url ? new URL(this.url).port : '0';
    this.child = spawn(process.execPath, [BIN, 'serve', '--port', port, '--data', this.data], {
      env: { ...process.env, ...this.env },
    });
    let errors = '';
    this.child.stderr.on('data', (chunk) => (errors += chunk));
    const started = await new Promise((resolve, reject) => {
      this.child.once('exit', () => reject(new Error(`serve ended: ${errors}`)));
      createInterface(this.child.stdout).on('line', (line) => {
        // A kill can cut the last line short.
        if (!line.endsWith('}')) return;
        const entry = JSON.parse(line);
        this.logs.push(entry);
        if (entry.msg === 'Started') resolve(entry);
      });
    });
    ({ url: this.url, opsUrl: this.opsUrl } = started);
    return this;
  }

  /** Resolves to the exit code. */
  async stop(signal = 'SIGTERM') {
    if (this.child.exitCode === null && this.child.signalCode === null) {
      this.child.kill(signal);
      await once(this.child, 'exit');
    }
    return this.child.exitCode;
  }

  async dispose() {
    await this.stop('SIGKILL');
    rmSync(this.data, { recursive: true, force: true });
  }

  cli(...args: string[]) {
    return motionauth([...args, '--data', this.data]);
  }

  async partner(tenant: string, ...flags: string[]) {
    return new Partner(await this.cli('keys', 'create', '--tenant', tenant, ...flags), this.url);
  }
}
