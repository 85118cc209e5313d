import { stringify } from 'csv-stringify/sync';
import type { Strictness } from '#libs/recipes';
import type { Trial } from './trials.js';

/** One row per trial, so that other tools can check the figures. */
export function scoresFile(trials: Trial[], strictness: Strictness): string {
  const rows = trials.map(({ owner, person, probe, risk, accepted }) => {
    return [owner, person, probe.recording, probe.capture, risk, accepted[strictness] ? 'owner' : 'other'];
  });
  return stringify(rows, { header: true, columns: ['owner', 'person', 'recording', 'capture', 'risk', 'decision'] });
}
