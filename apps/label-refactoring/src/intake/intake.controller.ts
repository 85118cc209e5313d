import { Controller } from '@nestjs/common';
import { Payload } from '@nestjs/microservices';
import { TOPICS, type CleanCapture } from '#libs/contracts';
import { Consumes } from '#libs/messaging';
import { forEachGroup, logByRequest, Logger } from '#libs/runtime';
import { enrolmentKey } from '#libs/store';
import { IntakeService } from './intake.service.js';

@Controller()
export class IntakeController {
  constructor(
    private readonly intake: IntakeService,
    private readonly logger: Logger,
  ) {}

  @Consumes(TOPICS.cleanCaptures)
  async store(@Payload() captures: CleanCapture[]): Promise<void> {
    await forEachGroup(captures, enrolmentKey, (group) => this.intake.take(group));
    logByRequest(this.logger, captures, 'Stored');
  }
}
