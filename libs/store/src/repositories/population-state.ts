import { DAY, SECOND } from '#libs/contracts';
import { earliest } from './documents.js';

/** A population gets a model at this many users. */
export const MIN_POPULATION_USERS = 10;

/** Fewer people than this cannot show that a threshold admits only 1% of strangers. */
export const STRICT_POPULATION_USERS = 50;

/** A model is fitted anew at this age, and a superseded one is deleted at this age at the latest. */
export const POPULATION_LIFETIME = 30 * DAY;

/** A rollout walks a tenant's users in parallel, split by the first digit of their hash. */
export const ROLLOUT_SHARDS = '0123456789abcdef'.split('');

export interface PopulationVersion {
  version: number;
  /** Names the stored model. It is the version's own number, except after a rollback. */
  model: number;
  recipeVersion: number;
  /** The enrolments whose captures went into it, one for each user. */
  sources: string[];
  equalErrorRate: number | null;
  /** It holds an erased person's features, or was rolled back, and goes as soon as no profile needs it. */
  condemned: boolean;
  supersededAt: number | null;
}

/** The life of the model that a tenant's profiles with one kind of capture and one set of sensors share. */
export interface PopulationState {
  /** Raised for each lease and each rollback. It numbers the versions, and fences a fit that lost its lease. */
  counter: number;
  /** The counter when the current model, or the lack of one, was decided. */
  decided: number;
  versions: PopulationVersion[];
  /** When to see whether a fit is due, and since when that has been wanted. */
  review: { at: number; since: number } | null;
  /** Raised with every change of the members, so that a review can tell whether it saw the latest. */
  changes: number;
  /** What the last fit had to go on, whether or not its model was kept. */
  lastFit: { users: number; captures: number } | null;
  refreshAt: number | null;
  /** Members with later keys are outside the sample. Null while everyone is in it. */
  sampleEnd: string | null;
  leaseUntil: number;
  /** A requested review is not asked for again before this time. */
  requestedUntil: number;
  /** For each unfinished shard, the last key dealt with. */
  rollout: { cursors: Record<string, string>; checkAt: number } | null;
}

export const NEW_POPULATION: PopulationState = {
  counter: 0,
  decided: 0,
  versions: [],
  review: null,
  changes: 0,
  lastFit: null,
  refreshAt: null,
  sampleEnd: null,
  leaseUntil: 0,
  requestedUntil: 0,
  rollout: null,
};

export function findVersion(state: PopulationState | undefined, version: number): PopulationVersion | undefined {
  return state?.versions.find((candidate) => candidate.version === version);
}

export function currentVersion(state: PopulationState | undefined): PopulationVersion | undefined {
  return state && findVersion(state, state.decided);
}

/** Puts work off while changes keep coming, but not for ever, so that a burst collapses into one run. */
export function debounced(
  pending: { at: number; since: number } | null,
  quiet: number,
  longest: number,
): { at: number; since: number } {
  const now = Date.now();
  const since = Math.min(now, pending?.since ?? now);
  return { at: Math.min(now + quiet, since + longest), since };
}

export function withReview(state: PopulationState): PopulationState {
  return { ...state, changes: state.changes + 1, review: debounced(state.review, 3 * SECOND, 60 * SECOND) };
}

/** Makes `next` the current model, or leaves the population without one, and starts the rollout. */
export function withCurrent(state: PopulationState, counter: number, next?: PopulationVersion): PopulationState {
  const now = Date.now();
  const superseded = state.versions.map((version) => ({ ...version, supersededAt: version.supersededAt ?? now }));
  return {
    ...state,
    counter,
    decided: counter,
    versions: next ? [...superseded, next] : [],
    rollout: { cursors: Object.fromEntries(ROLLOUT_SHARDS.map((shard) => [shard, ''])), checkAt: now },
  };
}

/** The model that a rollback returns to. */
export function previousVersion({ versions }: PopulationState): PopulationVersion | undefined {
  return versions.findLast(({ condemned, supersededAt }) => supersededAt !== null && !condemned);
}

/** Drops the versions that no profile uses any more, except the one that a rollback would need, and all overdue ones. */
export function withoutUnusedVersions(state: PopulationState): PopulationState {
  const previous = previousVersion(state);
  const rollout = Object.keys(state.rollout?.cursors ?? {}).length > 0 ? state.rollout : null;
  const versions = state.versions.filter((version) => {
    if (version.supersededAt === null) return true;
    const needed = rollout !== null || version === previous;
    return needed && Date.now() < version.supersededAt + POPULATION_LIFETIME;
  });
  return { ...state, rollout, versions };
}

export function nextReviewAt({ review, refreshAt }: PopulationState): number | undefined {
  return earliest(review?.at, refreshAt);
}

export function nextRequestAt(state: PopulationState): number | undefined {
  const reviewAt = nextReviewAt(state);
  return reviewAt === undefined ? undefined : Math.max(reviewAt, state.leaseUntil, state.requestedUntil);
}
