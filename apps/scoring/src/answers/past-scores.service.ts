import { Injectable } from '@nestjs/common';
import { MINUTE, Problem, type PastScore } from '#libs/contracts';
import { pastScoreOf, Profiles, Scores, type ScoreRecord } from '#libs/store';

const REDEMPTION_WINDOW = 5 * MINUTE;

function whyNotRedeemable(record: ScoreRecord, action: string): string | undefined {
  if (record.action === null) return 'The score was asked for with a key, which was given the answer then.';
  if (record.action !== action) return "The score's token was minted for another action.";
  if (record.redeemed) return 'The score has been redeemed already.';
  return record.scoredAt + REDEMPTION_WINDOW < Date.now() ? 'The score is more than five minutes old.' : undefined;
}

@Injectable()
export class PastScoresService {
  constructor(
    private readonly profiles: Profiles,
    private readonly scores: Scores,
  ) {}

  async read(profile: string, scoreId: string): Promise<PastScore> {
    return pastScoreOf(await this.scores.require(await this.profiles.require(profile), scoreId));
  }

  async redeem(profile: string, scoreId: string, action: string): Promise<PastScore> {
    const redeemed = await this.scores.amend(await this.profiles.require(profile), scoreId, (record) => {
      const refusal = whyNotRedeemable(record, action);
      if (refusal) throw new Problem('score-not-redeemable', refusal);
      return { ...record, redeemed: true };
    });
    return pastScoreOf(redeemed);
  }
}
