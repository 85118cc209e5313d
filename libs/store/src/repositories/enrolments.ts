import type { DiscardReason } from '#libs/contracts';
import type { Validation } from '#libs/recipes';
import type { Axes } from '#libs/signal';
import type { Store } from '../table.js';
import { Documents, earliest } from './documents.js';

/** A profile gets a model at this many trusted captures. */
export const MIN_TRUSTED_CAPTURES = 20;

/** A profile is full at this many captures: more would not make it more accurate. */
export const FULL_CAPTURES = 400;

export interface Tally {
  trusted: number;
  untrusted: number;
}

export interface ModelSummary {
  version: number;
  populationVersion: number;
  /** The profile's count of requests to forget, when the model's captures were chosen. */
  forgets: number;
  trainedAt: number;
  validation: Validation;
}

/** How far one kind of capture has come in one generation of a profile. */
export interface Enrolment {
  usable: number;
  verified: number;
  discardedAs: Partial<Record<DiscardReason, number>>;
  /** The captures counted by the last write, whose receipts may not be stored yet. */
  lastCounted: string[];
  /** Captures in the store when they were last selected for training, and arrivals since. */
  held: Tally;
  arrived: Tally;
  setAside: number;
  axes: Axes | null;
  /** When to select captures and train again, and since when that has been wanted. */
  retrain: { at: number; since: number } | null;
  /** The latest revision asked for, the latest whose captures are selected, and the latest that training dealt with. */
  wanted: number;
  selected: number;
  trained: number;
  wantedAt: number;
  /** When the capture that made the wanted revision due arrived. */
  dueSince: number;
  /** When to look into a wanted revision that is still not trained. */
  checkAt: number;
  model: ModelSummary | null;
  /** Of the latest upload, so that logs can follow it into training. */
  traceparent?: string;
}

export const NEW_ENROLMENT: Enrolment = {
  usable: 0,
  verified: 0,
  discardedAs: {},
  lastCounted: [],
  held: { trusted: 0, untrusted: 0 },
  arrived: { trusted: 0, untrusted: 0 },
  setAside: 0,
  axes: null,
  retrain: null,
  wanted: 0,
  selected: 0,
  trained: 0,
  wantedAt: 0,
  dueSince: 0,
  checkAt: 0,
  model: null,
};

export const totalOf = ({ trusted, untrusted }: Tally): number => trusted + untrusted;

export const isFull = ({ held }: Enrolment): boolean => totalOf(held) >= FULL_CAPTURES;

export function capturesNeeded({ held, arrived }: Enrolment): number {
  return Math.max(0, MIN_TRUSTED_CAPTURES - held.trusted - arrived.trusted);
}

export function nextWorkAt({ retrain, wanted, trained, checkAt }: Enrolment): number | undefined {
  return earliest(retrain?.at, wanted > trained ? checkAt : null);
}

/** Keyed by profile/generation/kind. */
export class Enrolments extends Documents<Enrolment> {
  constructor(store: Store) {
    super(store.table('enrolments'), (enrolment) => ({ dueAt: nextWorkAt(enrolment) }));
  }
}
