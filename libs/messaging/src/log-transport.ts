import { applyDecorators, UseFilters } from '@nestjs/common';
import { EventPattern, Server, type CustomTransportStrategy } from '@nestjs/microservices';
import { lastValueFrom, throwError } from 'rxjs';
import type { Topic } from '#libs/contracts';
import { lagOf, type TopicLag } from './lag.js';
import { TopicConsumer, type ConsumerOptions } from './topic-consumer.js';

export interface LogTransportOptions extends ConsumerOptions {
  /** Those that have a handler are consumed. */
  topics: readonly Topic<unknown>[];
}

/**
 * `@EventPattern(topic.name)`, with the handler's errors passed to the transport as they are. Nest would otherwise
 * log each one whole and replace it with "Internal server error".
 */
export function Consumes(topic: { name: string }): MethodDecorator {
  return applyDecorators(
    EventPattern(topic.name) as MethodDecorator,
    UseFilters({ catch: (error: unknown) => throwError(() => error) }),
  );
}

/** Gives each handler batches of its topic's valid messages, and commits a batch when the handler has resolved. */
export class LogTransport extends Server implements CustomTransportStrategy {
  override readonly propagatesEventHandlerErrors = true;
  private readonly consumers: TopicConsumer<unknown>[] = [];

  constructor(private readonly options: LogTransportOptions) {
    super();
  }

  /** Does not wait for the broker. */
  listen(callback: (error?: Error) => void): void {
    for (const [name, handler] of this.getHandlers()) {
      const topic = this.options.topics.find((candidate) => candidate.name === name);
      if (!topic) {
        callback(new Error(`There is a handler for ${name}, but no such topic`));
        return;
      }
      const handle = (messages: unknown[]): Promise<unknown> =>
        lastValueFrom(this.transformToObservable(handler(messages)), { defaultValue: undefined });
      this.consumers.push(new TopicConsumer(topic, handle, this.options));
    }
    callback();
  }

  /** Whether every topic's loop advances. Retrying through an outage counts. */
  isLive(): boolean {
    return this.consumers.every((consumer) => consumer.isLive());
  }

  lag(): Promise<TopicLag[]> {
    const topics = this.consumers.map(({ topic }) => topic);
    return lagOf(this.options.log, topics);
  }

  /** Drains and commits. The log stays open. */
  async close(): Promise<void> {
    await Promise.all(this.consumers.map((consumer) => consumer.stop()));
  }

  on(): never {
    throw new Error('The log transport reports through its observer, not through events');
  }

  // eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- Nest's signature
  unwrap<T>(): T {
    return this.options.log as T;
  }
}
