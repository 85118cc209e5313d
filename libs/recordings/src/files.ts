import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { unzipSync } from 'fflate';
import { RecordingError } from './recording-error.js';
import type { SourceFile } from './table.js';

/** Per file, unpacked: over three hours of one sensor at 100 Hz. */
export const MAX_FILE_BYTES = 128 * 2 ** 20;
export const TABLE_EXTENSION = /\.(csv|tsv)(\.gz)?$/i;

const TOO_LARGE = `the file is over ${MAX_FILE_BYTES / 2 ** 20} MiB. Split the recording.`;
/** macOS leaves `._` twins of its files in archives and on shared drives. */
export const isTable = (path: string): boolean => TABLE_EXTENSION.test(path) && !basename(path).startsWith('.');

function unpacked<T>(path: string, unpack: () => T): T {
  try {
    return unpack();
  } catch (error) {
    if (error instanceof RecordingError) throw error;
    const cause = error instanceof RangeError ? TOO_LARGE : `cannot be unpacked (${(error as Error).message}).`;
    throw new RecordingError(path, cause);
  }
}

export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

export function fileAt(path: string): SourceFile {
  return {
    path,
    read() {
      if (statSync(path).size > MAX_FILE_BYTES) throw new RecordingError(path, TOO_LARGE);
      const bytes = readFileSync(path);
      return /\.gz$/i.test(path) ? unpacked(path, () => gunzipSync(bytes, { maxOutputLength: MAX_FILE_BYTES })) : bytes;
    },
  };
}

export function tablesInFolder(folder: string): SourceFile[] {
  return readdirSync(folder)
    .filter(isTable)
    .sort()
    .map((name) => fileAt(join(folder, name)));
}

/** Entries are unpacked only when they are read, so an export's audio and video cost nothing. */
export function filesInZip(path: string): SourceFile[] {
  const archive = readFileSync(path);
  const sizes = new Map<string, number>();
  unpacked(path, () =>
    unzipSync(archive, {
      filter({ name, originalSize }) {
        sizes.set(name, originalSize);
        return false;
      },
    }),
  );
  return [...sizes].sort().map(([entry, size]) => ({
    path: join(path, entry),
    read() {
      if (size > MAX_FILE_BYTES) throw new RecordingError(join(path, entry), TOO_LARGE);
      return Buffer.from(unpacked(path, () => unzipSync(archive, { filter: ({ name }) => name === entry }))[entry]);
    },
  }));
}
