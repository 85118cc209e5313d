import { Controller } from '@nestjs/common';
import { Payload } from '@nestjs/microservices';
import { TOPICS } from '#libs/contracts';
import type { IssuedScore, PopulationRequest, RolloutStep, TrainingRequest } from '#libs/contracts';
import { Consumes } from '#libs/messaging';
import { forEachGroup } from '#libs/runtime';
import { enrolmentKey } from '#libs/store';
import { ScoreRecorder } from './metrics/score-recorder.js';
import { PopulationReviewer } from './populations/population-reviewer.js';
import { Rollout } from './populations/rollout.js';
import { ProfileTrainer } from './profiles/profile-trainer.js';

/** Each topic has a consumer of its own, so a long population fit holds up nothing else. */
@Controller()
export class TrainingController {
  constructor(
    private readonly trainer: ProfileTrainer,
    private readonly reviewer: PopulationReviewer,
    private readonly rollout: Rollout,
    private readonly recorder: ScoreRecorder,
  ) {}

  @Consumes(TOPICS.trainingRequested)
  trainProfiles(@Payload() requests: TrainingRequest[]): Promise<void> {
    return forEachGroup(requests, enrolmentKey, (same) => this.trainer.train(same[same.length - 1]));
  }

  @Consumes(TOPICS.populationRequested)
  async reviewPopulations(@Payload() requests: PopulationRequest[]): Promise<void> {
    for (const { population } of requests) await this.reviewer.review(population);
  }

  @Consumes(TOPICS.populationRollout)
  async rollOut(@Payload() steps: RolloutStep[]): Promise<void> {
    for (const step of steps) await this.rollout.advance(step);
  }

  @Consumes(TOPICS.scoresIssued)
  recordScores(@Payload() scores: IssuedScore[]): Promise<void> {
    return this.recorder.record(scores);
  }
}
