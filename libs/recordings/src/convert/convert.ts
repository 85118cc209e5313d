import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { stringify } from 'csv-stringify/sync';
import { fileAt, filesInZip, isFolder } from '../files.js';
import { RecordingError } from '../recording-error.js';
import type { SourceFile } from '../table.js';
import { PUBLIC_SETS, type PublicSetName } from './public-sets.js';

const COLUMNS = ['t_ms', 'ax', 'ay', 'az', 'gx', 'gy', 'gz'];

function filesOf(download: string): SourceFile[] {
  if (!existsSync(download)) throw new RecordingError(download, 'there is no such file or folder.');
  if (!isFolder(download)) return filesInZip(download);
  return readdirSync(download, { recursive: true, encoding: 'utf8' }).map((name) => fileAt(join(download, name)));
}

/** Writes a public data set, from its zip or its unpacked folder, in the layout that `readDataSet` reads. */
export function convertPublicSet(
  name: PublicSetName,
  download: string,
  folder: string,
  onProgress?: (done: number, total: number) => void,
): { people: number; recordings: number } {
  const set = PUBLIC_SETS[name];
  const recordings = set.recordings(filesOf(download));
  if (recordings.length === 0) throw new RecordingError(download, `there is no file like ${set.layout} in it.`);
  if (existsSync(folder) && readdirSync(folder).length > 0) {
    throw new RecordingError(folder, 'the folder is not empty. Choose a new one.');
  }
  recordings.forEach((converted, i) => {
    onProgress?.(i, recordings.length);
    const rows = converted.rows().map((row) => row.map((value) => Number(value.toFixed(4))));
    const side = join(folder, `p${String(converted.person).padStart(2, '0')}`, converted.side);
    mkdirSync(side, { recursive: true });
    const text = stringify(rows, { header: true, columns: COLUMNS });
    writeFileSync(join(side, `${converted.recording}.csv.gz`), gzipSync(text));
  });
  return { people: new Set(recordings.map(({ person }) => person)).size, recordings: recordings.length };
}
