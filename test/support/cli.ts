import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

export const BIN = fileURLToPath(new URL('../../bin/motionauth.js', import.meta.url));

/** Runs a command of the built CLI to its end, and resolves to what it printed. */
export async function motionauth(args: string[], env = {}) {
  const { stdout } = await promisify(execFile)(process.execPath, [BIN, ...args], { env: { ...process.env, ...env } });
  return stdout.trim();
}
