import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { Controller } from '@nestjs/common';
import { Payload } from '@nestjs/microservices';
import { TOPICS, type CleanCapture, type RawCapture } from '#libs/contracts';
import { Consumes, Publisher } from '#libs/messaging';
import { logByRequest, Logger, requestIdOf } from '#libs/runtime';
import { clean } from './clean.js';

@Controller()
export class DenoiseController {
  constructor(
    private readonly publisher: Publisher,
    private readonly logger: Logger,
  ) {}

  /** Discarded captures are passed on too, without their signal, so that every upload is accounted for. */
  @Consumes(TOPICS.rawCaptures)
  async denoise(@Payload() captures: RawCapture[]): Promise<void> {
    const cleaned: CleanCapture[] = [];
    for (const capture of captures) {
      const { recipe, sensors, ...header } = capture;
      cleaned.push({ ...header, content: this.cleanOrDiscard(capture) });
      await yieldToEventLoop();
    }
    await this.publisher.publish(TOPICS.cleanCaptures, cleaned);
    logByRequest(this.logger, captures, 'Denoised');
  }

  /** The mathematics is deterministic: a capture that throws once would block its partition for ever. */
  private cleanOrDiscard(capture: RawCapture): CleanCapture['content'] {
    try {
      return clean(capture);
    } catch (error) {
      this.logger.error({ requestId: requestIdOf(capture.traceparent), error }, 'A capture could not be denoised');
      return { discardedAs: 'broken' };
    }
  }
}
