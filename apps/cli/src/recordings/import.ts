import { readRecordings } from '#libs/recordings';
import { counted, describeCapture, describeRecording } from './describe.js';
import type { RecordingOptions } from './options.js';
import { profileAt } from './service.js';

export interface ImportOptions extends RecordingOptions {
  verified?: boolean;
  dryRun?: boolean;
}

/** Reads every file before it sends any, so that a bad one leaves the profile as it was. */
export async function importRecordings(paths: string[], options: ImportOptions): Promise<void> {
  const profile = options.dryRun ? undefined : profileAt(options);
  const recordings = paths.flatMap((path) => readRecordings(path, options.convention));
  for (const recording of recordings) {
    console.log(describeRecording(recording));
    if (!profile) console.log(recording.captures.map(describeCapture).join('\n'));
  }
  if (!profile) return;

  const captures = recordings.flatMap((recording) => recording.captures.map(({ capture }) => capture));
  const distinct = [...new Map(captures.map((capture) => [capture.id, capture])).values()];
  const { accepted } = await profile.upload(distinct, { verified: options.verified });
  const trust = options.verified ? 'as verified' : 'unverified. A new profile enrols only once some are --verified';
  console.log(`Uploaded ${counted(accepted, 'capture')} ${trust}.`);
}
