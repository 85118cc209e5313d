import { Injectable } from '@nestjs/common';
import { MINUTE, Problem, SECOND, type Answer, type ScoreRequest, type SealedAnswer } from '#libs/contracts';
import type { ProfileCaller } from '#libs/runtime';
import { enrolmentKey, Enrolments, keyedHash, NEW_ENROLMENT, pack, Profiles, randomId, refOf } from '#libs/store';
import { Scores, Tokens, type Enrolment, type Profile, type ScoreRecord, type Sighting } from '#libs/store';
import { toAttempt, type Attempt } from './attempt.js';
import { inconclusive, Judge, type Verdict } from './judge.js';
import { ScoreReporter } from './score-reporter.js';

/** Within this time the very same request is a retry. After it, it is a replay. */
const RETRY_WINDOW = MINUTE;

interface Case {
  caller: ProfileCaller;
  profile: Profile;
  enrolment: Enrolment;
  attempt: Attempt;
  /** Derived from the request, so that its retry finds the same answer on any replica. */
  scoreId: string;
}

function isReplay(sightings: (Sighting | undefined)[], scoreId: string): boolean {
  return sightings.some((first) => first && (first.id !== scoreId || first.at + RETRY_WINDOW < Date.now()));
}

function recordOf({ profile, enrolment, attempt, scoreId }: Case, verdict: Verdict): ScoreRecord {
  const { kind, strictness, action, usable } = attempt;
  const scoredAt = Date.now();
  const ageSeconds = Math.max(0, Math.floor((scoredAt - profile.createdAt) / SECOND));
  const answer = { scoreId, ...verdict, profile: { ageSeconds, verifiedCaptures: enrolment.verified } };
  const { generation } = profile;
  return {
    answer,
    generation,
    scoredAt,
    kind,
    strictness,
    action,
    redeemed: false,
    feedback: null,
    captures: pack(usable),
  };
}

/** No answer leaves before it is stored, so `owner` is never given without the check for replay. */
@Injectable()
export class AnswersService {
  constructor(
    private readonly profiles: Profiles,
    private readonly enrolments: Enrolments,
    private readonly scores: Scores,
    private readonly tokens: Tokens,
    private readonly judge: Judge,
    private readonly reporter: ScoreReporter,
  ) {}

  async score(caller: ProfileCaller, request: ScoreRequest): Promise<Answer | SealedAnswer> {
    const { tenant, path, phone } = caller;
    const attempt = toAttempt(caller, request);
    const profile = phone?.profile ?? (await this.profiles.find(path.key));
    if (!profile) {
      const answer = { scoreId: randomId(), ...inconclusive(['unknown-profile', ...attempt.obstacles]), profile: null };
      this.reporter.count(tenant, answer);
      return answer;
    }
    const scoreId = keyedHash(tenant.secret, 'score', `${profile.generation} ${attempt.identity}`);
    if (phone && !(await this.tokens.spend(phone.token, scoreId))) {
      throw new Problem('token-spent', 'A scoring token is good for one answer. Mint another.');
    }
    const [sightings, enrolment = NEW_ENROLMENT] = await Promise.all([
      this.scores.sightings(profile, attempt.fingerprints),
      this.enrolments.get(enrolmentKey(refOf(profile, attempt.kind))),
    ]);
    const answer = await this.answer({ caller, profile, enrolment, attempt, scoreId }, sightings);
    return phone ? { scoreId: answer.scoreId } : answer;
  }

  private async answer(current: Case, sightings: (Sighting | undefined)[]): Promise<Answer> {
    const { caller, profile, enrolment, attempt, scoreId } = current;
    if (isReplay(sightings, scoreId)) return this.refuseReplay(current);
    const earlier = sightings.every(Boolean) && (await this.scores.find(profile, scoreId));
    if (earlier) return earlier.answer;

    const record = recordOf(current, await this.judge.judge(caller.tenant, profile, enrolment, attempt));
    if (await this.scores.insert(profile, record, attempt.fingerprints)) return this.issue(current, record);

    // Another request has just used one of these captures: this one's own retry, or a replay that won the race.
    if (isReplay(await this.scores.sightings(profile, attempt.fingerprints), scoreId)) {
      await this.scores.delete(profile, scoreId);
      return this.refuseReplay(current);
    }
    return (await this.scores.require(profile, scoreId)).answer;
  }

  /** Stored without its captures, so that feedback cannot teach a replay. */
  private async refuseReplay(current: Case): Promise<Answer> {
    const { caller, profile, enrolment, attempt } = current;
    const scoreId = keyedHash(caller.tenant.secret, 'replay', current.scoreId);
    const verdict = inconclusive([...attempt.obstacles, 'replay'], enrolment.model?.version);
    const record = recordOf({ ...current, scoreId, attempt: { ...attempt, usable: [] } }, verdict);
    if (await this.scores.insert(profile, record, [])) return this.issue(current, record);
    return (await this.scores.require(profile, scoreId)).answer;
  }

  private issue({ caller, profile }: Case, record: ScoreRecord): Answer {
    this.reporter.count(caller.tenant, record.answer);
    this.reporter.publish(profile, record, caller.traceparent);
    return record.answer;
  }
}
