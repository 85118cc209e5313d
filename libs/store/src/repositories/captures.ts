import { enrolmentKey, under } from './keys.js';
import type { CaptureContent, EnrolmentRef, Trust } from '#libs/contracts';
import type { Convention } from '#libs/signal';
import type { Store, Table } from '../table.js';
import { listAll } from './documents.js';
import { pack, unpack } from './packing.js';
import type { Retention } from './retention.js';

interface CaptureFacts {
  id: string;
  capturedAt: number;
  receivedAt: number;
  convention: Convention;
  trust: Trust;
}

export type StoredCapture = CaptureFacts & CaptureContent;
type CaptureRow = CaptureFacts & { content: Uint8Array };

const keyOf = (enrolment: EnrolmentRef, id: string): string => `${enrolmentKey(enrolment)}/${id}`;

function fromRow({ content, ...facts }: CaptureRow): StoredCapture {
  return { ...facts, ...(unpack(content) as CaptureContent) };
}

/** The signals that a profile learns from, and a receipt for every capture id that has been counted. */
export class Captures {
  private readonly captures: Table<CaptureRow>;
  private readonly receipts: Table<object>;

  constructor(
    store: Store,
    private readonly retention: Retention,
  ) {
    this.captures = store.table('captures');
    this.receipts = store.table('receipts');
  }

  async save(enrolment: EnrolmentRef, captures: StoredCapture[]): Promise<void> {
    await this.captures.put(
      captures.map(({ id, capturedAt, receivedAt, convention, trust, signal, prepared }) => ({
        key: keyOf(enrolment, id),
        value: { id, capturedAt, receivedAt, convention, trust, content: pack({ signal, prepared }) },
        expiresAt: receivedAt + this.retention.captures,
      })),
    );
  }

  /** Oldest first. */
  async all(enrolment: EnrolmentRef): Promise<StoredCapture[]> {
    const rows = await listAll(this.captures, under(enrolmentKey(enrolment)));
    return rows.map(({ value }) => fromRow(value)).sort((a, b) => a.capturedAt - b.capturedAt);
  }

  /** Those that have not expired or been deleted, in the order asked for. */
  async withIds(enrolment: EnrolmentRef, ids: string[]): Promise<StoredCapture[]> {
    const rows = await this.captures.getMany(ids.map((id) => keyOf(enrolment, id)));
    return rows.flatMap((row) => (row ? [fromRow(row.value)] : []));
  }

  async delete(enrolment: EnrolmentRef, ids: string[]): Promise<void> {
    await this.captures.delete(ids.map((id) => keyOf(enrolment, id)));
  }

  async withReceipts(enrolment: EnrolmentRef, ids: string[]): Promise<Set<string>> {
    const rows = await this.receipts.getMany(ids.map((id) => keyOf(enrolment, id)));
    return new Set(ids.filter((_, i) => rows[i]));
  }

  async saveReceipts(enrolment: EnrolmentRef, ids: string[]): Promise<void> {
    const expiresAt = Date.now() + this.retention.captures;
    await this.receipts.put(ids.map((id) => ({ key: keyOf(enrolment, id), value: {}, expiresAt })));
  }
}
