import { DAY, SECOND, type CleanCapture, type DiscardReason } from '#libs/contracts';
import { debounced, FULL_CAPTURES, isFull, MIN_TRUSTED_CAPTURES, totalOf } from '#libs/store';
import type { Enrolment, StoredCapture } from '#libs/store';

const WEEK = 7 * DAY;

/** Of each kind of trust, how many arrivals between two trainings are all kept once a profile is full. */
const QUOTA_WHEN_FULL = 100;

export function discardReasonOf({ content }: CleanCapture): DiscardReason | undefined {
  return 'discardedAs' in content ? content.discardedAs : undefined;
}

/** Past the quota, ever fewer arrivals are kept. The id is a hash, so it serves as a repeatable random number. */
function isSampled(id: string, arrival: number, quota: number): boolean {
  return parseInt(id.slice(0, 8), 16) / 2 ** 32 < quota / arrival;
}

function isTrainingDue(enrolment: Enrolment): boolean {
  const { held, arrived } = enrolment;
  if (held.trusted < MIN_TRUSTED_CAPTURES) {
    // Selecting also evicts, which bounds a profile that is never verified.
    return held.trusted + arrived.trusted >= MIN_TRUSTED_CAPTURES || totalOf(arrived) >= FULL_CAPTURES;
  }
  return !isFull(enrolment) && totalOf(arrived) >= totalOf(held) / 2;
}

/** Soon when the profile can be trained at last or has grown by half, and otherwise within a week. */
function scheduleTraining(enrolment: Enrolment): Enrolment['retrain'] {
  const { retrain, arrived, wanted, wantedAt } = enrolment;
  if (isTrainingDue(enrolment)) return debounced(retrain, SECOND, 30 * SECOND);
  if (retrain !== null || wanted === 0 || totalOf(arrived) === 0) return retrain;
  return { at: wantedAt + WEEK, since: wantedAt + WEEK };
}

/** The enrolment with these captures counted, and those of them that are worth storing. */
export function count(before: Enrolment, captures: CleanCapture[]): { counted: Enrolment; kept: StoredCapture[] } {
  const counted = structuredClone(before);
  const kept: StoredCapture[] = [];
  const quota = isFull(before) ? QUOTA_WHEN_FULL : FULL_CAPTURES;
  for (const { content, ...capture } of captures) {
    if ('discardedAs' in content) {
      counted.discardedAs[content.discardedAs] = (counted.discardedAs[content.discardedAs] ?? 0) + 1;
      continue;
    }
    counted.usable++;
    if (capture.trust === 'verified') counted.verified++;
    const arrival = ++counted.arrived[capture.trust === 'untrusted' ? 'untrusted' : 'trusted'];
    if (isSampled(capture.id, arrival, quota)) kept.push({ ...capture, ...content });
  }
  counted.lastCounted = captures.map(({ id }) => id);
  counted.traceparent = captures.at(-1)?.traceparent;
  counted.retrain = scheduleTraining(counted);
  return { counted, kept };
}
