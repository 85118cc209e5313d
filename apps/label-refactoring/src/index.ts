import { Module } from '@nestjs/common';
import type { Service } from '#libs/runtime';
import { IntakeController } from './intake/intake.controller.js';
import { IntakeService } from './intake/intake.service.js';
import { LabellingService } from './selection/labelling.service.js';
import { SelectionService } from './selection/selection.service.js';
import { TrainingSweeper } from './selection/training-sweeper.js';

@Module({
  controllers: [IntakeController],
  providers: [IntakeService, TrainingSweeper, SelectionService, LabellingService],
})
class LabelRefactoringModule {}

export const labelRefactoring: Service = {
  name: 'label-refactoring',
  modules: [LabelRefactoringModule],
  hasApi: false,
  needs: ['log', 'store'],
};
