import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { open, type RootDatabase } from 'lmdb';

/** Opens an LMDB file that only its owner can read. Transactions queued together share one sync. */
export function openEnvironment(directory: string, name: string): RootDatabase {
  mkdirSync(directory, { recursive: true, mode: 0o700 });
  const options = {
    path: join(directory, `${name}.mdb`),
    maxDbs: 64,
    permissionsMode: 0o600,
    // With overlapping syncs a commit resolves, and is visible, before it is on disk.
    overlappingSync: false,
  };
  return open(options);
}
