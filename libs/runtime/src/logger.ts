import type { LoggerService } from '@nestjs/common';
import { pino, stdTimeFunctions, type LogFn, type Logger as Pino } from 'pino';

/** What services use of pino, as a class so that Nest can inject it. */
export abstract class Logger {
  abstract debug: LogFn;
  abstract info: LogFn;
  abstract warn: LogFn;
  abstract error: LogFn;
}

/** Only the stack: an error's other fields may hold the data that it is about. */
const describeError = (error: unknown): string =>
  error instanceof Error ? (error.stack ?? error.name) : String(error);

export function createLogger(service: string, level: string): Pino {
  return pino({
    level,
    base: { service },
    timestamp: stdTimeFunctions.isoTime,
    formatters: { level: (label) => ({ level: label }) },
    serializers: { error: describeError },
  });
}

export function nestLogger(logger: Logger): LoggerService {
  return {
    log: (message: unknown) => logger.debug(String(message)),
    warn: (message: unknown) => logger.warn(String(message)),
    error: (error: unknown) => logger.error({ error }, 'Framework error'),
  };
}
