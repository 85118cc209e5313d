import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { HOUR, SECOND, TOPICS } from '#libs/contracts';
import { Publisher } from '#libs/messaging';
import { Background, forEachGroup, JobFailedError, Logger } from '#libs/runtime';
import { enrolmentRefOf, Enrolments, nextWorkAt, Tenants } from '#libs/store';
import type { Enrolment, Tenant } from '#libs/store';
import { SelectionService } from './selection.service.js';

const ENROLMENTS_PER_SWEEP = 8;

/** A revision that stays untrained is looked into at doubling intervals. */
function nextCheck(wantedAt: number): number {
  return Date.now() + Math.min(HOUR, Math.max(15 * SECOND, Date.now() - wantedAt));
}

/** Takes on the work that is due, if no other replica has. A planned retraining becomes a new wanted revision. */
function claim(enrolment: Enrolment): Enrolment | undefined {
  const now = Date.now();
  const { retrain, held, arrived, wanted, wantedAt } = enrolment;
  if ((nextWorkAt(enrolment) ?? Infinity) > now) return undefined;
  if (retrain === null || retrain.at > now) return { ...enrolment, checkAt: nextCheck(wantedAt) };
  return {
    ...enrolment,
    held: { trusted: held.trusted + arrived.trusted, untrusted: held.untrusted + arrived.untrusted },
    arrived: { trusted: 0, untrusted: 0 },
    retrain: null,
    wanted: wanted + 1,
    wantedAt: now,
    dueSince: retrain.since,
    checkAt: nextCheck(now),
  };
}

/** Asks for training wherever the wanted revision is ahead of the trained one, so a crash or a lost message heals. */
@Injectable()
export class TrainingSweeper implements OnApplicationBootstrap {
  constructor(
    private readonly tenants: Tenants,
    private readonly enrolments: Enrolments,
    private readonly selection: SelectionService,
    private readonly publisher: Publisher,
    private readonly background: Background,
    private readonly logger: Logger,
  ) {}

  onApplicationBootstrap(): void {
    this.background.repeat('request training', 0.5 * SECOND, () => this.sweep());
  }

  private async sweep(): Promise<boolean> {
    let busy = false;
    for (const tenant of await this.tenants.all()) {
      if (tenant.learningPaused || tenant.erasedAt !== null) continue;
      const due = await this.enrolments.due(tenant.id, ENROLMENTS_PER_SWEEP);
      await forEachGroup(
        due,
        (key) => key,
        ([key]) => this.request(tenant, key),
      );
      busy ||= due.length === ENROLMENTS_PER_SWEEP;
    }
    return busy;
  }

  private async request(tenant: Tenant, key: string): Promise<void> {
    const enrolment = await this.enrolments.amend(key, claim);
    if (!enrolment) return;
    const ref = enrolmentRefOf(key);
    try {
      if (enrolment.selected < enrolment.wanted) await this.selection.select(tenant, ref, enrolment.wanted);
      await this.publisher.publish(TOPICS.trainingRequested, [{ ...ref, traceparent: enrolment.traceparent }]);
    } catch (error) {
      if (!(error instanceof JobFailedError)) throw error;
      this.logger.error({ profile: ref.profile, error }, 'Label refactoring failed and will be tried again');
    }
  }
}
