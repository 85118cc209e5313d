import { Injectable } from '@nestjs/common';
import { isoTime, type ProfileMetrics } from '#libs/contracts';
import { mean } from '#libs/learning';
import type { CaptureKind } from '#libs/signal';
import { Profiles, RecentScores, Standings, type RecentScore } from '#libs/store';

const MIN_SCORES_FOR_DRIFT = 10;

function driftOf(newestFirst: RecentScore[]): number | null {
  const risks = newestFirst.flatMap(({ risk, wasOwner }) => (risk === null || wasOwner === false ? [] : [risk]));
  if (risks.length < MIN_SCORES_FOR_DRIFT) return null;
  const half = risks.length >> 1;
  return mean(risks.slice(0, half)) - mean(risks.slice(half));
}

function observedIn(scores: RecentScore[]): ProfileMetrics['observed'] {
  const confirmed = scores.filter(({ wasOwner }) => wasOwner === true);
  const refuted = scores.filter(({ wasOwner }) => wasOwner === false);
  return {
    confirmed: confirmed.length,
    refuted: refuted.length,
    falseRejects: confirmed.filter(({ decision }) => decision === 'other').length,
    falseAccepts: refuted.filter(({ decision }) => decision === 'owner').length,
  };
}

@Injectable()
export class ProfileMetricsService {
  constructor(
    private readonly profiles: Profiles,
    private readonly standings: Standings,
    private readonly recentScores: RecentScores,
  ) {}

  async of(key: string, kind: CaptureKind): Promise<ProfileMetrics> {
    const { ref, model } = await this.standings.of(await this.profiles.require(key), kind);
    const scores = await this.recentScores.of(ref);
    return {
      model: model
        ? { version: model.version, trainedAt: isoTime(model.trainedAt), validation: model.validation }
        : null,
      recentScores: scores.map((score) => ({ ...score, scoredAt: isoTime(score.scoredAt) })),
      observed: observedIn(scores),
      drift: driftOf(scores),
    };
  }
}
