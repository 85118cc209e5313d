import { DAY } from '#libs/contracts';
import { currentVersion, POPULATION_LIFETIME, STRICT_POPULATION_USERS, type PopulationState } from '#libs/store';

export interface PopulationSize {
  users: number;
  captures: number;
}

/** In a small population each new person counts, so users need grow far less than captures. */
const USER_GROWTH = 1.2;
const CAPTURE_GROWTH = 2;

export function isFitDue(state: PopulationState, size: PopulationSize, learningPaused: boolean): boolean {
  const current = currentVersion(state);
  // An erased person's features must go even while learning is paused.
  if (current?.condemned) return true;
  if (learningPaused) return false;
  const { lastFit, refreshAt } = state;
  if (!current || !lastFit || (refreshAt ?? Infinity) <= Date.now()) return true;
  const allowsStrict = lastFit.users < STRICT_POPULATION_USERS && size.users >= STRICT_POPULATION_USERS;
  return (
    allowsStrict || size.users >= USER_GROWTH * lastFit.users || size.captures >= CAPTURE_GROWTH * lastFit.captures
  );
}

export function afterFit(state: PopulationState, size: PopulationSize): PopulationState {
  return { ...state, lastFit: size, refreshAt: Date.now() + POPULATION_LIFETIME };
}

/** Closes the review that began at `read`, unless members have changed since. An overdue refresh waits a day. */
export function afterReview(state: PopulationState, read: PopulationState, sampleEnd: string | null): PopulationState {
  const refreshAt = (state.refreshAt ?? Infinity) <= Date.now() ? Date.now() + DAY : state.refreshAt;
  return {
    ...state,
    review: state.changes === read.changes ? null : state.review,
    sampleEnd,
    refreshAt,
    requestedUntil: 0,
  };
}
