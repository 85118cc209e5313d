import { basename, dirname } from 'node:path';
import type { SourceFile } from '../table.js';

/** One recording of a public data set, and its place in ours. */
export interface Converted {
  person: number;
  side: 'enrol' | 'probe';
  recording: string;
  /** Rows of t_ms, ax, ay, az, gx, gy and gz in the `android` convention. */
  rows(): number[][];
}

export interface PublicSet {
  /** What the download holds, for when it is not found. */
  layout: string;
  recordings(files: SourceFile[]): Converted[];
}

/** The files whose folder and name match, each with what the pattern captured. */
export function matching(files: SourceFile[], pattern: RegExp): { file: SourceFile; parts: string[] }[] {
  return files.flatMap((file) => {
    const match = pattern.exec(`${basename(dirname(file.path))}/${basename(file.path)}`);
    return match ? { file, parts: match.slice(1) } : [];
  });
}
