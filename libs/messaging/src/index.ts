export * from './log.js';
export { InvalidBurstError } from './burst-guard.js';
export { DEAD_LETTER_TOPIC, listDeadLetters, replayDeadLetters, type DeadLetter } from './dead-letters.js';
export { EmbeddedLog } from './embedded/embedded-log.js';
export * from './lag.js';
export * from './log-transport.js';
export * from './publisher.js';
export type { ConsumerObserver } from './topic-consumer.js';
