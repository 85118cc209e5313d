import type { Capture, Decision, ModelBundle, Reason } from '#libs/contracts';
import { decide, fusedScorer, MAX_FUSED_CAPTURES, type Scorer, type Strictness } from '#libs/recipes';
import { axesOf, findFault, toSignal, whyUnusable, withAxes, type Motion } from '#libs/signal';

export type OfflineReason =
  | Extract<Reason, 'flat' | 'constant' | 'missing-sensor' | 'strict-needs-more-users'>
  | 'no-model'
  | 'model-expired'
  | 'scoring-failed';

/** Whoever controls the phone controls this answer. Never let a server act on it. */
export interface AdvisoryAnswer {
  advisory: true;
  risk: number | null;
  decision: Decision;
  reasons: OfflineReason[];
  modelVersion: number | null;
}

export function inconclusive(reasons: OfflineReason[], modelVersion: number | null = null): AdvisoryAnswer {
  return { advisory: true, risk: null, decision: 'inconclusive', reasons, modelVersion };
}

/** Refuses what the server would answer with a 400. */
export function assertScorable(captures: Capture[]): void {
  if (captures.length < 1 || captures.length > MAX_FUSED_CAPTURES) {
    throw new RangeError(`Score 1 to ${MAX_FUSED_CAPTURES} captures at a time.`);
  }
  captures.forEach((capture, i) => {
    if (capture.kind !== captures[0].kind || captures.findIndex(({ id }) => id === capture.id) < i) {
      throw new RangeError('Fused captures must be distinct and of one kind.');
    }
    const fault = findFault(capture);
    if (fault) throw new RangeError(`captures[${i}].${fault.field}: ${fault.message}`);
  });
}

/** The server's own steps, but for those that need its records: replay and lockout. */
export function advise(bundle: ModelBundle, captures: Motion[], strictness: Strictness): AdvisoryAnswer {
  const { model, shared, axes, kind, modelVersion } = bundle;
  const signals = captures.map(toSignal);
  const reasons = new Set<OfflineReason>(captures.flatMap((capture, i) => whyUnusable(capture, signals[i]) ?? []));
  if (!(Date.now() < bundle.expiresAt)) reasons.add('model-expired');
  if (signals.some((signal) => axesOf(signal) < axes)) reasons.add('missing-sensor');
  if (model.thresholds[strictness].length === 0) reasons.add('strict-needs-more-users');
  if (reasons.size > 0) return inconclusive([...reasons], modelVersion);

  const scorer: Scorer = fusedScorer;
  const prepared = signals.map((signal) => scorer.prepare(withAxes(signal, axes), kind));
  const risk = scorer.score(shared, model.parameters, prepared);
  if (!(risk >= 0 && risk <= 1)) throw new Error('The model gave a risk outside 0 to 1.');
  return {
    advisory: true,
    risk,
    decision: decide(model, risk, strictness, captures.length),
    reasons: [],
    modelVersion,
  };
}
