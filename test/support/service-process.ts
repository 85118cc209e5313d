import { spawn, type ChildProcess } from 'node:child_process';
import { createInterface } from 'node:readline';
import { BIN } from './cli.js';
import { end, owned, until } from './servers.js';

export type Settings = Record<string, string>;

/** A long-running command of the built CLI, on ports of its own choosing. It can be started again once it has ended. */
export class ServiceProcess {
  /** Every line that it has printed, over all its lives. */
  readonly output: string[] = [];
  /** The exit codes of the lives that nobody ended. */
  readonly crashes: (number | null)[] = [];
  url?: string;
  opsUrl?: string;
  private child?: ChildProcess;

  constructor(
    readonly args: string[],
    private readonly settings: Settings,
  ) {}

  /** Resolves when it listens, which is before it is ready. */
  async start(settings: Settings = {}): Promise<this> {
    const ports = { MOTIONAUTH_PORT: '0', MOTIONAUTH_OPS_PORT: '0' };
    const env = { PATH: process.env.PATH, ...ports, ...this.settings, ...settings };
    const child = (this.child = owned(spawn(process.execPath, [BIN, ...this.args], { env })));
    child.once('exit', (code) => child.killed || this.crashes.push(code));
    await new Promise<void>((resolve, reject) => {
      const onLine = (line: string) => {
        this.output.push(line);
        if (!line.includes('"msg":"Started"')) return;
        ({ url: this.url, opsUrl: this.opsUrl } = JSON.parse(line));
        resolve();
      };
      for (const input of [child.stdout, child.stderr]) createInterface({ input }).on('line', onLine);
      child.once('close', () => reject(new Error(`${this.args[0]} ended:\n${this.output.slice(-20).join('\n')}`)));
    });
    return this;
  }

  async ready(): Promise<void> {
    await until(`${this.args[0]} is ready`, async () => (await this.probe('readyz')) === 200);
  }

  async probe(path: 'healthz' | 'readyz'): Promise<number> {
    return (await fetch(`${this.opsUrl}/${path}`)).status;
  }

  /** The sum of a metric's series whose labels contain `labels`. */
  async metric(name: string, labels = ''): Promise<number> {
    const lines = (await (await fetch(`${this.opsUrl}/metrics`)).text()).split('\n');
    return lines
      .filter((line) => line.split(/[{ ]/)[0] === name && line.includes(labels))
      .reduce((sum, line) => sum + Number(line.split(' ').at(-1)), 0);
  }

  get pid(): number {
    return this.child.pid;
  }

  freeze(): void {
    process.kill(this.pid, 'SIGSTOP');
  }

  thaw(): void {
    process.kill(this.pid, 'SIGCONT');
  }

  /** Resolves to the exit code. */
  async kill(signal: NodeJS.Signals = 'SIGKILL'): Promise<number | null> {
    return this.child ? end(this.child, signal) : null;
  }
}
