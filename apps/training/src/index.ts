import { Module } from '@nestjs/common';
import type { Service } from '#libs/runtime';
import { ScoreRecorder } from './metrics/score-recorder.js';
import { PopulationFitter } from './populations/population-fitter.js';
import { PopulationLease } from './populations/population-lease.js';
import { PopulationReviewer } from './populations/population-reviewer.js';
import { PopulationSweeper } from './populations/population-sweeper.js';
import { Rollout } from './populations/rollout.js';
import { ProfileFitter } from './profiles/profile-fitter.js';
import { ProfileTrainer } from './profiles/profile-trainer.js';
import { TrainingController } from './training.controller.js';

@Module({
  controllers: [TrainingController],
  providers: [
    ProfileTrainer,
    ProfileFitter,
    PopulationSweeper,
    PopulationReviewer,
    PopulationLease,
    PopulationFitter,
    Rollout,
    ScoreRecorder,
  ],
})
class TrainingModule {}

export const training: Service = {
  name: 'training',
  modules: [TrainingModule],
  hasApi: false,
  needs: ['log', 'store'],
};
