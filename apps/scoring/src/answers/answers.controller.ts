import { Body, Get, Param, Post } from '@nestjs/common';
import { z } from 'zod';
import { answerSchema, MAX_CAPTURE_BYTES, pastScoreSchema, redemptionSchema } from '#libs/contracts';
import { scoreIdSchema, scoreRequestSchema, sealedAnswerSchema } from '#libs/contracts';
import type { Answer, PastScore, Redemption, ScoreRequest, SealedAnswer } from '#libs/contracts';
import { MAX_FUSED_CAPTURES } from '#libs/recipes';
import { Authenticated, Endpoint, ProfileController, type ProfileCaller } from '#libs/runtime';
import { AnswersService } from './answers.service.js';
import { PastScoresService } from './past-scores.service.js';

const ScoreId = (): ParameterDecorator => Param('scoreId', { schema: scoreIdSchema });

@ProfileController('Scoring')
export class AnswersController {
  constructor(
    private readonly answers: AnswersService,
    private readonly pastScores: PastScoresService,
  ) {}

  @Post('score')
  @Endpoint({
    summary: "Ask whether the phone is in its owner's hands. A token is shown only the scoreId",
    scope: 'score',
    tokens: true,
    maxBodyBytes: MAX_FUSED_CAPTURES * MAX_CAPTURE_BYTES,
    response: z.union([answerSchema, sealedAnswerSchema]),
  })
  score(
    @Authenticated() caller: ProfileCaller,
    @Body({ schema: scoreRequestSchema }) request: ScoreRequest,
  ): Promise<Answer | SealedAnswer> {
    return this.answers.score(caller, request);
  }

  @Get('scores/:scoreId')
  @Endpoint({ summary: 'Read an earlier answer', scope: 'score', response: pastScoreSchema })
  read(@Authenticated() { path }: ProfileCaller, @ScoreId() scoreId: string): Promise<PastScore> {
    return this.pastScores.read(path.key, scoreId);
  }

  @Post('scores/:scoreId/redeem')
  @Endpoint({ summary: "Collect, once, the answer to a phone's request", scope: 'score', response: pastScoreSchema })
  redeem(
    @Authenticated() { path }: ProfileCaller,
    @ScoreId() scoreId: string,
    @Body({ schema: redemptionSchema }) { action }: Redemption,
  ): Promise<PastScore> {
    return this.pastScores.redeem(path.key, scoreId, action);
  }
}
