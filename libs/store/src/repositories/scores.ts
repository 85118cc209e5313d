import { isoTime, Problem, type Answer, type PastScore } from '#libs/contracts';
import type { Strictness } from '#libs/recipes';
import type { CaptureKind, Convention, Signal } from '#libs/signal';
import type { NewRow, Store, Table } from '../table.js';
import { Documents, scan } from './documents.js';
import { generationKey, under } from './keys.js';
import type { Profile } from './profiles.js';
import type { Retention } from './retention.js';

/** What confirming feedback needs in order to learn from a scored capture. */
export interface ScoredCapture {
  fingerprint: string;
  capturedAt: number;
  convention: Convention;
  signal: Signal;
}

export interface ScoreRecord {
  answer: Answer;
  generation: number;
  scoredAt: number;
  kind: CaptureKind;
  strictness: Strictness;
  /** Set when a phone's token asked. Only such a score can be redeemed. */
  action: string | null;
  redeemed: boolean;
  feedback: { wasOwner: boolean; confirmedAt: number | null } | null;
  /** The usable `ScoredCapture`s, packed. */
  captures: Uint8Array;
}

/** The first use of a capture's values: an upload, by the capture's id, or a score, by the score's. */
export interface Sighting {
  use: 'upload' | 'score';
  id: string;
  generation: number;
  at: number;
}

export function pastScoreOf({ answer, scoredAt, kind, strictness, action, feedback }: ScoreRecord): PastScore {
  return { ...answer, scoredAt: isoTime(scoredAt), kind, strictness, action, wasOwner: feedback?.wasOwner ?? null };
}

function ofThisGeneration(profile: Profile, record: ScoreRecord | undefined): ScoreRecord {
  if (record?.generation === profile.generation) return record;
  throw new Problem('score-not-found', 'This profile has no such score. It may have expired, or predate a reset.', {
    field: 'scoreId',
  });
}

const answersOf = ({ key, lineage }: Profile): string => `${generationKey(key, lineage)}/answer`;
const recordKey = (profile: Profile, scoreId: string): string => `${answersOf(profile)}/${scoreId}`;
const sightingKey = ({ key, lineage }: Profile, print: string): string =>
  `${generationKey(key, lineage)}/seen/${print}`;

/**
 * A profile's answers, and the fingerprints of the captures that it has seen. They share a table, so that one
 * unique insert both records an answer and detects a replay.
 */
export class Scores {
  private readonly table: Table<ScoreRecord | Sighting>;
  private readonly records: Documents<ScoreRecord>;

  constructor(
    store: Store,
    private readonly retention: Retention,
  ) {
    this.table = store.table('scores');
    this.records = new Documents(store.table('scores'), (record) => ({ expiresAt: this.expiryOf(record) }));
  }

  find(profile: Profile, scoreId: string): Promise<ScoreRecord | undefined> {
    return this.records.get(recordKey(profile, scoreId));
  }

  async require(profile: Profile, scoreId: string): Promise<ScoreRecord> {
    return ofThisGeneration(profile, await this.find(profile, scoreId));
  }

  amend(profile: Profile, scoreId: string, change: (record: ScoreRecord) => ScoreRecord): Promise<ScoreRecord> {
    return this.records.update(recordKey(profile, scoreId), (record) => change(ofThisGeneration(profile, record)));
  }

  delete(profile: Profile, scoreId: string): Promise<void> {
    return this.table.delete([recordKey(profile, scoreId)]);
  }

  async sightings(profile: Profile, fingerprints: string[]): Promise<(Sighting | undefined)[]> {
    const rows = await this.table.getMany(fingerprints.map((print) => sightingKey(profile, print)));
    return rows.map((row) => row?.value as Sighting | undefined);
  }

  /** Stores the sightings that are a capture's first, and resolves to the first sighting of each. */
  async sight(profile: Profile, seen: [fingerprint: string, Sighting][]): Promise<(Sighting | undefined)[]> {
    const inserted = await this.table.insert(seen.map((entry) => this.sightingRow(profile, ...entry)));
    if (inserted.every(Boolean)) return seen.map(([, sighting]) => sighting);
    return this.sightings(
      profile,
      seen.map(([print]) => print),
    );
  }

  /** True if nothing was there before: neither this answer nor any of its captures. */
  async insert(profile: Profile, record: ScoreRecord, fingerprints: string[]): Promise<boolean> {
    const { scoreId } = record.answer;
    const sighting: Sighting = { use: 'score', id: scoreId, generation: record.generation, at: record.scoredAt };
    const inserted = await this.table.insert([
      { key: recordKey(profile, scoreId), value: record, expiresAt: this.expiryOf(record) },
      ...fingerprints.map((print) => this.sightingRow(profile, print, sighting)),
    ]);
    return inserted.every(Boolean);
  }

  async *of(profile: Profile): AsyncGenerator<ScoreRecord> {
    for await (const { value } of scan(this.table, under(answersOf(profile)))) yield value as ScoreRecord;
  }

  private expiryOf({ scoredAt }: ScoreRecord): number {
    return scoredAt + this.retention.scores;
  }

  private sightingRow(profile: Profile, fingerprint: string, value: Sighting): NewRow<Sighting> {
    const { captures, scores } = this.retention;
    return { key: sightingKey(profile, fingerprint), value, expiresAt: value.at + Math.max(captures, scores) };
  }
}
