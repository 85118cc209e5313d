import { setTimeout as sleep } from 'node:timers/promises';
import { SingleBar } from 'cli-progress';
import { HOUR, isoTime, MINUTE, type Capture, type Status } from '#libs/contracts';
import type { MotionAuthClient, ProfileClient } from '#libs/sdk';
import { simulatePerson } from '#libs/signal';

const CAPTURES_PER_SITTING = 10;
const PATIENCE = 5 * MINUTE;

/** Captures of one simulated sitting. Sitting 0 is now, and each earlier one lies an hour before the next. */
export function simulatedSitting(person: number, sitting: number, count = CAPTURES_PER_SITTING): Capture[] {
  const simulated = simulatePerson(person);
  return Array.from({ length: count }, (_, index) => ({
    id: `simulated-${person}-${sitting}-${index}`,
    capturedAt: isoTime(Date.now() - sitting * HOUR),
    ...simulated.capture('open', { sitting, index }),
  }));
}

export function simulatedProfile(client: MotionAuthClient, person: number): ProfileClient {
  return client.profile(`simulated-${person}`, 'phone');
}

/** Polls until every profile has counted this many captures and is ready, with nothing left to train. */
export async function untilReady(
  profiles: ProfileClient[],
  captures: number,
  onProgress?: (statuses: Status[]) => void,
): Promise<Status[]> {
  const isDone = ({ state, training, captures: { usable, discarded } }: Status): boolean =>
    state === 'ready' && training === 'idle' && usable + discarded >= captures;
  for (const deadline = Date.now() + PATIENCE; Date.now() < deadline;) {
    const statuses = await Promise.all(profiles.map((profile) => profile.status()));
    onProgress?.(statuses);
    if (statuses.every(isDone)) return statuses;
    await sleep(250);
  }
  throw new Error('The simulated people were not ready after five minutes.');
}

/** Enrols people 0 to `people` − 1 through the API, with a progress bar. The key must be a sandbox tenant's. */
export async function enrolSimulatedPeople(client: MotionAuthClient, people: number, sittings: number): Promise<void> {
  const profiles = Array.from({ length: people }, (_, person) => simulatedProfile(client, person));
  const format = '  {bar} {value}/{total} profiles ready, {captures} captures processed';
  const bar = new SingleBar({
    format,
    barsize: 24,
    barCompleteChar: '█',
    barIncompleteChar: '░',
    noTTYOutput: true,
    notTTYSchedule: 5000,
  });
  bar.start(people, 0, { captures: 0 });
  try {
    for (const [person, profile] of profiles.entries()) {
      const captures = Array.from({ length: sittings }, (_, i) => simulatedSitting(person, 10 + i)).flat();
      await profile.upload(captures, { verified: true });
    }
    await untilReady(profiles, sittings * CAPTURES_PER_SITTING, (statuses) => {
      const captures = statuses.reduce((sum, status) => sum + status.captures.usable, 0);
      bar.update(statuses.filter(({ state }) => state === 'ready').length, { captures });
    });
  } finally {
    bar.stop();
  }
}
