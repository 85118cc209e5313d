import { Injectable } from '@nestjs/common';
import { SECOND, TOPICS, type TrainingRequest } from '#libs/contracts';
import { Publisher } from '#libs/messaging';
import { JobFailedError, Logger, Metrics, requestIdOf } from '#libs/runtime';
import { currentVersion, enrolmentKey, Enrolments, MIN_TRUSTED_CAPTURES, Models } from '#libs/store';
import { populationKey, Populations, Purger, Selections, supersedes, tenantOf, Tenants } from '#libs/store';
import type { Enrolment, ModelSummary, StoredModel } from '#libs/store';
import { ProfileFitter } from './profile-fitter.js';

function summaryOf({ version, fitted }: StoredModel): ModelSummary | null {
  if (!fitted) return null;
  const { populationVersion, forgets, trainedAt, validation } = fitted;
  return { version, populationVersion, forgets, trainedAt, validation };
}

/** Brings a profile's model up to its latest selection of captures and its population's current version. */
@Injectable()
export class ProfileTrainer {
  constructor(
    private readonly tenants: Tenants,
    private readonly enrolments: Enrolments,
    private readonly selections: Selections,
    private readonly populations: Populations,
    private readonly models: Models,
    private readonly purger: Purger,
    private readonly fitter: ProfileFitter,
    private readonly publisher: Publisher,
    private readonly metrics: Metrics,
    private readonly logger: Logger,
  ) {}

  /** A fit that fails does not hold up the topic: the revision stays wanted, and is asked for again later. */
  async train(request: TrainingRequest): Promise<void> {
    try {
      await this.bringUpToDate(request);
    } catch (error) {
      if (!(error instanceof JobFailedError)) throw error;
      const { profile, traceparent } = request;
      this.logger.error(
        { requestId: requestIdOf(traceparent), profile, error },
        'Training failed and will be tried again',
      );
      await this.enrolments.amend(enrolmentKey(request), (enrolment) => ({
        ...enrolment,
        trained: enrolment.wanted - 1,
      }));
    }
  }

  private async bringUpToDate(request: TrainingRequest): Promise<void> {
    const key = enrolmentKey(request);
    const [tenant, selection] = await Promise.all([this.tenants.withId(tenantOf(key)), this.selections.get(key)]);
    if (!tenant || !selection) return;
    // Read after the selection: a population published later finds this selection in its rollout.
    const population = await this.populations.get(populationKey(tenant.id, request.kind, selection.axes));
    const basis = { revision: selection.revision, populationVersion: population?.decided ?? 0 };
    let expired = false;
    if (supersedes(basis, (await this.models.get(key))?.basis)) {
      const version = selection.trusted.length >= MIN_TRUSTED_CAPTURES ? currentVersion(population) : undefined;
      const fitted = version ? await this.fitter.fit(tenant, request, selection, version) : null;
      expired = version !== undefined && fitted === null;
      await this.models.publish(request, basis, fitted);
    }
    await this.announce(request, expired);
    await this.purger.purgeIfDisowned(request);
  }

  private async announce(ref: TrainingRequest, selectAgain: boolean): Promise<void> {
    const key = enrolmentKey(ref);
    let before: Enrolment | undefined;
    const after = await this.enrolments.update(key, async (enrolment) => {
      // Read within the swap, so that a slow replica cannot put an older model's summary back.
      const stored = await this.models.get(key);
      if (!enrolment || !stored) return undefined;
      before = enrolment;
      const retrain = selectAgain ? { at: Date.now(), since: Date.now() } : enrolment.retrain;
      return { ...enrolment, trained: stored.basis.revision, model: summaryOf(stored), retrain };
    });
    if (!before || !after?.model || after.model.version === before.model?.version) return;
    const [{ version }, traceparent] = [after.model, ref.traceparent ?? after.traceparent];
    if (after.trained > before.trained) this.metrics.captureToModel.observe((Date.now() - after.dueSince) / SECOND);
    this.logger.info({ requestId: requestIdOf(traceparent), profile: ref.profile, version }, 'Trained');
    await this.publisher.publish(TOPICS.modelsPublished, [{ ...ref, version, traceparent }]);
  }
}
