import { spawn, type ChildProcess } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { dirname, join } from 'node:path';
import { end, owned, until } from '../../support/servers.js';
import type { Image } from './image.js';
import { run } from './tools.js';

export const loopbackMissing = process.platform === 'linux' ? undefined : 'only Linux has all of 127.0.0.0/8';

export const loopbackAddress = () => `127.${randomInt(1, 255)}.${randomInt(256)}.${randomInt(1, 255)}`;

/** A process of the image. It has a loopback address to itself, so all can listen on the very same ports. */
export class Container {
  readonly address = loopbackAddress();
  private readonly options;
  private child?: ChildProcess;
  private output = '';

  constructor(
    private readonly image: Image,
    private readonly args: string[],
    env: Record<string, string>,
  ) {
    const given = { ...image.env, ...env };
    if (given.MOTIONAUTH_HOST !== '0.0.0.0') throw new Error('Nothing outside the container could reach it');
    const PATH = [join(image.root, 'usr/local/bin'), dirname(process.execPath), '/usr/bin'].join(':');
    const folders = { HOME: image.root, TMPDIR: image.root };
    this.options = {
      cwd: join(image.root, image.workdir),
      env: { PATH, ...folders, ...given, MOTIONAUTH_HOST: this.address },
    };
  }

  exec(command: string[]): Promise<string> {
    return run(
      command.map((word) => word.replace('127.0.0.1', this.address)),
      this.options,
    );
  }

  runToEnd(...moreArgs: string[]): Promise<string> {
    return this.exec([...this.image.entrypoint, ...this.args, ...moreArgs]);
  }

  async start(isReady: () => Promise<unknown>): Promise<void> {
    const [program, ...args] = [...this.image.entrypoint, ...this.args];
    this.child = owned(spawn(program, args, this.options));
    for (const stream of [this.child.stdout, this.child.stderr]) stream.on('data', (chunk) => (this.output += chunk));
    await until(`${this.args[0]} is ready`, isReady, 180_000).catch((cause) => {
      throw new Error(this.output, { cause });
    });
  }

  url(port: number | string, path = ''): string {
    return `http://${this.address}:${port}${path}`;
  }

  /** Resolves to the exit code. */
  async stop(): Promise<number | null> {
    return this.child ? end(this.child, 'SIGTERM') : null;
  }
}
