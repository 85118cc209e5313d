import { Module } from '@nestjs/common';
import type { Service } from '#libs/runtime';
import { AnswersController } from './answers/answers.controller.js';
import { AnswersService } from './answers/answers.service.js';
import { Judge } from './answers/judge.js';
import { PastScoresService } from './answers/past-scores.service.js';
import { ScoreReporter } from './answers/score-reporter.js';
import { BundlesController, SigningKeyController } from './bundles/bundles.controller.js';
import { BundlesService } from './bundles/bundles.service.js';
import { ModelEventsController } from './models/model-events.controller.js';
import { ModelProvider } from './models/model-provider.js';

@Module({
  controllers: [AnswersController, BundlesController, SigningKeyController, ModelEventsController],
  providers: [AnswersService, PastScoresService, Judge, ScoreReporter, BundlesService, ModelProvider],
})
class ScoringModule {}

export const scoring: Service = { name: 'scoring', modules: [ScoringModule], hasApi: true, needs: ['store'] };
