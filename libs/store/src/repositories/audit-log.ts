import { DAY, isoTime, type AuditAction, type AuditEntry } from '#libs/contracts';
import type { Store, Table } from '../table.js';
import { randomId, under } from './keys.js';

const RETENTION_MS = 730 * DAY;
export const AUDIT_PAGE_SIZE = 1000;

/** Keyed by tenant/time. It outlives erasure, so it names people only by keyed hash. */
export class AuditLog {
  private readonly table: Table<AuditEntry>;

  constructor(store: Store) {
    this.table = store.table('audit');
  }

  async record(tenant: string, action: AuditAction, actor: string, subject: string): Promise<void> {
    const now = Date.now();
    const id = `${String(now).padStart(15, '0')}-${randomId()}`;
    const value = { id, at: isoTime(now), action, actor, subject };
    await this.table.put([{ key: `${tenant}/${id}`, value, expiresAt: now + RETENTION_MS }]);
  }

  /** Oldest first. */
  async page(tenant: string, after?: string): Promise<AuditEntry[]> {
    const range = { ...under(tenant), after: after === undefined ? undefined : `${tenant}/${after}` };
    return (await this.table.list(range, AUDIT_PAGE_SIZE)).map(({ value }) => value);
  }
}
