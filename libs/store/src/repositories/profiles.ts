import { Problem, type EnrolmentRef } from '#libs/contracts';
import type { CaptureKind } from '#libs/signal';
import type { Row, Store } from '../table.js';
import { Documents, scan } from './documents.js';
import { under } from './keys.js';

/** `other` answers in a row that lock a live tenant's profile. */
export const LOCKING_REJECTIONS = 5;

export interface Period {
  from: number;
  to: number;
}

/** All that is left of an erased profile. It keeps messages and tokens of earlier generations from taking effect. */
export interface Tombstone {
  erased: true;
  generation: number;
  /** When to delete, once more, what earlier generations wrote. */
  purgeAt: number | null;
}

export interface Profile {
  erased: false;
  key: string;
  userId: string;
  deviceId: string;
  /** Raised by reset and erasure. Captures, models and tokens belong to one generation. */
  generation: number;
  /** The generation that followed the last erasure. Replay history is kept under it, and so survives a reset. */
  lineage: number;
  purgeAt: number | null;
  createdAt: number;
  firstVerifiedAt: number | null;
  rejectionsInARow: number;
  /** Captures that arrived in these periods are not learnt. */
  forgotten: Period[];
  /** Counts requests to forget. A model made before the last one is not used. */
  forgets: number;
}

export function refOf({ key, generation }: Profile, kind: CaptureKind): EnrolmentRef {
  return { profile: key, generation, kind };
}

export const isLocked = (profile: Profile): boolean => profile.rejectionsInARow >= LOCKING_REJECTIONS;

export function isForgotten(profile: Profile, receivedAt: number): boolean {
  return profile.forgotten.some(({ from, to }) => from <= receivedAt && receivedAt <= to);
}

/** What a profile knows at the start of a generation. */
export function cleanSlate(): Pick<
  Profile,
  'createdAt' | 'firstVerifiedAt' | 'rejectionsInARow' | 'forgotten' | 'forgets'
> {
  return { createdAt: Date.now(), firstVerifiedAt: null, rejectionsInARow: 0, forgotten: [], forgets: 0 };
}

/** Keyed by tenant/user/device. */
export class Profiles extends Documents<Profile | Tombstone> {
  /** The row that each found profile came from, so that `change` need not read it again. */
  private readonly rowsFound = new WeakMap<Profile, Row<Profile | Tombstone>>();

  constructor(store: Store) {
    super(store.table('profiles'), ({ purgeAt }) => ({ dueAt: purgeAt ?? undefined }));
  }

  async find(key: string): Promise<Profile | undefined> {
    const row = await this.table.get(key);
    if (row?.value.erased !== false) return undefined;
    this.rowsFound.set(row.value, row);
    return row.value;
  }

  async require(key: string): Promise<Profile> {
    const profile = await this.find(key);
    if (!profile) throw new Problem('profile-not-found', 'Nothing has been uploaded for this user and device.');
    return profile;
  }

  /** The profile, if the reference is to its present generation. */
  async current({ profile, generation }: EnrolmentRef): Promise<Profile | undefined> {
    const found = await this.find(profile);
    return found?.generation === generation ? found : undefined;
  }

  /** The references that are to their profile's present generation. */
  async onlyCurrent<Ref extends EnrolmentRef>(refs: Ref[]): Promise<Ref[]> {
    const rows = await this.table.getMany(refs.map(({ profile }) => profile));
    return refs.filter(({ generation }, i) => rows[i]?.value.generation === generation);
  }

  async findOrCreate(identity: Pick<Profile, 'key' | 'userId' | 'deviceId'>): Promise<Profile> {
    return (
      (await this.find(identity.key)) ??
      this.update(identity.key, (existing): Profile => {
        if (existing?.erased === false) return existing;
        const { generation, purgeAt } = existing ?? { generation: 0, purgeAt: null };
        return { erased: false, ...identity, generation, lineage: generation, purgeAt, ...cleanSlate() };
      })
    );
  }

  /** Changes the profile, unless it was reset or erased since it was read. */
  change(read: Profile, change: (current: Profile) => Partial<Profile> | undefined): Promise<Profile | undefined> {
    return this.update(
      read.key,
      (current) => {
        if (current?.erased !== false || current.generation !== read.generation) return undefined;
        const changes = change(current);
        return changes && { ...current, ...changes };
      },
      this.rowsFound.get(read),
    );
  }

  /** The partner vouches that the owner holds the phone: this lifts a lock, and starts the trust window. */
  async markVerified(profile: Profile, at: number): Promise<void> {
    if (profile.firstVerifiedAt !== null && profile.rejectionsInARow === 0) return;
    await this.change(profile, ({ firstVerifiedAt }) => ({
      rejectionsInARow: 0,
      firstVerifiedAt: firstVerifiedAt ?? at,
    }));
  }

  /** The profiles of a tenant or of a user. */
  async *within(key: string): AsyncGenerator<Profile> {
    for await (const { value } of scan(this.table, under(key))) if (!value.erased) yield value;
  }
}
