import { Controller } from '@nestjs/common';
import { Payload } from '@nestjs/microservices';
import { TOPICS, type PublishedModel } from '#libs/contracts';
import { Consumes } from '#libs/messaging';
import { logByRequest, Logger } from '#libs/runtime';
import { ModelProvider } from './model-provider.js';

@Controller()
export class ModelEventsController {
  constructor(
    private readonly models: ModelProvider,
    private readonly logger: Logger,
  ) {}

  @Consumes(TOPICS.modelsPublished)
  async refresh(@Payload() published: PublishedModel[]): Promise<void> {
    for (const model of published) await this.models.refresh(model);
    logByRequest(this.logger, published, 'Model available');
  }
}
