import type { Topic } from '#libs/contracts';
import { encode } from './codec.js';
import type { Log } from './log.js';

export class Publisher {
  constructor(private readonly log: Log) {}

  /** Resolves once the messages are durable. Rejects with `LogUnavailableError` in an outage. */
  async publish<Message>(topic: Topic<Message>, messages: Message[]): Promise<void> {
    const records = messages.map((message) => encode(topic, message));
    await this.log.append(topic.name, records);
  }
}
