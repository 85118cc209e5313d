import type { Capture } from '#libs/contracts';
import { evenlySpaced } from '#libs/learning';
import type { Strictness } from '#libs/recipes';
import { readRecordings, type Recording } from '#libs/recordings';
import { counted } from './describe.js';
import type { RecordingOptions } from './options.js';
import { profileAt } from './service.js';

export interface ScoreOptions extends RecordingOptions {
  strictness: Strictness;
  fuse: number;
  json?: boolean;
}

/** One flat capture would make the whole answer inconclusive, so such captures go only when there are no others. */
function choose({ captures }: Recording, most: number): Capture[] {
  const usable = captures.filter(({ unusable }) => !unusable);
  const distinct = new Map((usable.length > 0 ? usable : captures).map(({ capture }) => [capture.id, capture]));
  // The service scores only fresh captures, and a recording is as a rule older than that.
  const capturedAt = new Date().toISOString();
  return evenlySpaced([...distinct.values()], most).map((capture) => ({ ...capture, capturedAt }));
}

export async function scoreRecordings(paths: string[], options: ScoreOptions): Promise<void> {
  const profile = profileAt(options);
  for (const recording of paths.flatMap((path) => readRecordings(path, options.convention))) {
    for (const note of recording.notes) console.error(`${recording.path}: ${note}`);
    const captures = choose(recording, options.fuse);
    const answer = await profile.score(captures, { strictness: options.strictness });
    if ('error' in answer) throw answer.error;

    const { decision, risk, reasons } = answer;
    const details = [risk === null ? [] : `risk ${risk.toFixed(3)}`, reasons, counted(captures.length, 'capture')];
    const text = `${recording.path}: ${decision} (${details.flat().join(', ')})`;
    console.log(options.json ? JSON.stringify({ recording: recording.path, ...answer }) : text);
  }
}
