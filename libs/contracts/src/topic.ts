import type { z } from 'zod';

/** A topic, the one service that consumes it, and the form of its messages. */
export interface Topic<Message> {
  name: string;
  /** The consumer group. Without one, every replica of the consuming service sees every message. */
  group?: string;
  maxBatch: number;
  /** Written into every message. A higher one than this means "try later". */
  format: number;
  schema: z.ZodType<Message>;
  keyOf(message: Message): string;
}

export type MessageOf<T> = T extends Topic<infer Message> ? Message : never;
