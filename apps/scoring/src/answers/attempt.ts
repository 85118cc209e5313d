import { MINUTE, Problem, type Reason, type ScoreRequest } from '#libs/contracts';
import type { Strictness } from '#libs/recipes';
import type { ProfileCaller } from '#libs/runtime';
import { toSignal, whyUnusable, type CaptureKind } from '#libs/signal';
import { fingerprint, type ScoredCapture } from '#libs/store';

/** How far a capture's time may be from ours, either way. */
const MAX_CAPTURE_AGE = 5 * MINUTE;

/** A request to be scored, with all that can be known about it without the store. */
export interface Attempt {
  kind: CaptureKind;
  strictness: Strictness;
  action: string | null;
  fingerprints: string[];
  usable: ScoredCapture[];
  /** Why it cannot be scored, whatever the profile. */
  obstacles: Reason[];
  /** Equal for a request and its retry, and for nothing else. */
  identity: string;
}

function refuse(field: string, cause: string): never {
  throw new Problem('invalid-field', `${field}: ${cause}`, { field });
}

function assertFusable({ captures }: ScoreRequest, fingerprints: string[]): void {
  captures.forEach(({ id, kind }, i) => {
    if (kind !== captures[0].kind) refuse(`captures[${i}].kind`, 'fused captures must be of one kind');
    const twin = captures.findIndex((other, j) => other.id === id || fingerprints[j] === fingerprints[i]);
    if (twin < i)
      refuse(`captures[${i}]`, `has the id or the values of captures[${twin}]; fused captures must be distinct`);
  });
}

function termsOf({ phone }: ProfileCaller, asked: Strictness | undefined): Pick<Attempt, 'strictness' | 'action'> {
  const grant = phone?.token.grant;
  if (grant?.scope !== 'score') return { strictness: asked ?? 'balanced', action: null };
  if (asked !== undefined && asked !== grant.strictness) {
    throw new Problem('forbidden', 'The token fixes the strictness.', { field: 'strictness' });
  }
  return { strictness: grant.strictness, action: grant.action };
}

export function toAttempt(caller: ProfileCaller, request: ScoreRequest): Attempt {
  const { captures } = request;
  const terms = termsOf(caller, request.strictness);
  const fingerprints = captures.map((capture) => fingerprint(caller.tenant.secret, capture));
  assertFusable(request, fingerprints);

  const obstacles = new Set<Reason>();
  const usable = captures.flatMap((capture, i): ScoredCapture[] => {
    const [signal, capturedAt] = [toSignal(capture), Date.parse(capture.capturedAt)];
    const unusable = whyUnusable(capture, signal);
    if (unusable) obstacles.add(unusable);
    if (Math.abs(Date.now() - capturedAt) > MAX_CAPTURE_AGE) obstacles.add('stale');
    return unusable ? [] : [{ fingerprint: fingerprints[i], capturedAt, convention: capture.convention, signal }];
  });
  const labels = captures.map(({ id, capturedAt }) => [id, capturedAt]);
  const identity = JSON.stringify([caller.path.key, caller.phone?.token.path, terms.strictness, labels, fingerprints]);
  return { kind: captures[0].kind, ...terms, fingerprints, usable, obstacles: [...obstacles], identity };
}
