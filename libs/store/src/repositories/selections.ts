import type { EnrolmentRef } from '#libs/contracts';
import type { Axes, Convention } from '#libs/signal';
import type { KeyRange, Row, Store } from '../table.js';
import { Documents } from './documents.js';
import { enrolmentKey } from './keys.js';

/** Label refactoring's verdict, and all that training may learn from: the ids of the owner's captures, oldest first. */
export interface Selection {
  revision: number;
  forgets: number;
  axes: Axes;
  convention: Convention;
  trusted: string[];
  /** Untrusted captures that tri-training took for the owner's. */
  accepted: string[];
}

/** Keyed like enrolments. */
export class Selections extends Documents<Selection> {
  constructor(store: Store) {
    super(store.table('selections'));
  }

  async saveIfNewer(enrolment: EnrolmentRef, selection: Selection): Promise<void> {
    await this.update(enrolmentKey(enrolment), (current) =>
      (current?.revision ?? 0) < selection.revision ? selection : undefined,
    );
  }

  page(range: KeyRange, limit: number): Promise<Row<Selection>[]> {
    return this.table.list(range, limit);
  }
}
