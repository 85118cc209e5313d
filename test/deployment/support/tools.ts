import { execFile, spawnSync, type ExecFileOptions } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll } from 'vitest';

export const ROOT = fileURLToPath(new URL('../../..', import.meta.url));

export const read = (path: string) => readFileSync(join(ROOT, path), 'utf8');

/** For `describeWith`. */
export const missing = (...programs: string[]) =>
  programs.map((program) => spawnSync(program, ['--help']).error && `${program} is not on the PATH`);

/** Resolves to what the program printed. An error holds both of its streams. */
export function run(
  [program, ...args]: string[],
  { input, ...options }: ExecFileOptions & { input?: string } = {},
): Promise<string> {
  return new Promise((resolve, reject) => {
    const child = execFile(program, args, { cwd: ROOT, maxBuffer: 2 ** 26, ...options }, (error, stdout) =>
      error ? reject(new Error(`${error.message}\n${stdout}`)) : resolve(String(stdout)),
    );
    child.stdin.end(input);
  });
}

/** Call it at the top of a test file. It gives out folders that go when the file is done. */
export function temporaryFolders(): () => string {
  const folders: string[] = [];
  afterAll(() => folders.forEach((folder) => rmSync(folder, { recursive: true, force: true })));
  return () => folders[folders.push(mkdtempSync(join(tmpdir(), 'motionauth-deployment-'))) - 1];
}
