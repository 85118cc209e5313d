import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { SECOND, TOPICS } from '#libs/contracts';
import { lagOf, Log, type TopicLag } from '#libs/messaging';
import { Background } from './background.js';
import { Metrics } from './metrics.js';

/** Watches every group's lag from outside the group, so that it is known while the consumers are down. */
@Injectable()
export class LagMonitor implements OnApplicationBootstrap {
  latest: TopicLag[] = [];

  constructor(
    private readonly log: Log,
    private readonly metrics: Metrics,
    private readonly background: Background,
  ) {}

  onApplicationBootstrap(): void {
    this.background.repeat('measure lag', 5 * SECOND, async () => {
      // While the log is down the lag is unknown, and an old figure would mislead.
      this.latest = await lagOf(this.log, Object.values(TOPICS)).catch(() => []);
      this.metrics.setLag(this.latest);
      return false;
    });
  }
}
