import { until } from '../../test/support/servers.js';
import type { Rig } from './rig.js';

export const PATIENCE_MS = 30 * 60_000;

export const capturesCounted = (rig: Rig): Promise<number> =>
  rig.running('label-refactoring').metric('motionauth_captures_total');

export async function allStored(rig: Rig, total: number): Promise<void> {
  await until('every accepted capture is stored', async () => (await capturesCounted(rig)) >= total, PATIENCE_MS);
}

/** How many fits of this kind the training service has made, or the seconds that they took. */
export const fits = (rig: Rig, task: 'profile' | 'population', total: 'count' | 'sum' = 'count'): Promise<number> =>
  rig.running('training').metric(`motionauth_training_duration_seconds_${total}`, `"${task}"`);
