import type { z } from 'zod';
import { DAY, HOUR, SECOND } from '#libs/contracts';
import type { Retention } from '#libs/store';
import { readSettings, type Environment } from './environment.js';
import { commonSettings, MEGABYTE } from './settings.js';

/** The settings that services act on, with durations in milliseconds. */
export class Config {
  readonly host: string;
  readonly port: number;
  readonly opsPort: number;
  readonly logLevel: string;
  readonly workers: number;
  readonly cacheBytes: { populations: number; profiles: number };
  readonly shutdown: { delay: number; drain: number };
  readonly trustWindow: number;
  readonly retention: Retention;
  readonly rateLimits: { tenantPerSecond: number; profilePerMinute: number };
  readonly maxBacklog: number;
  readonly maxInvalidMessages: number | undefined;

  constructor(settings: z.output<typeof commonSettings>) {
    this.host = settings.HOST;
    this.port = settings.PORT;
    this.opsPort = settings.OPS_PORT;
    this.logLevel = settings.LOG_LEVEL;
    this.workers = settings.WORKERS;
    this.cacheBytes = { populations: settings.CACHE_MB * MEGABYTE, profiles: settings.PROFILE_CACHE_MB * MEGABYTE };
    this.shutdown = { delay: settings.SHUTDOWN_DELAY_SECONDS * SECOND, drain: settings.DRAIN_SECONDS * SECOND };
    this.trustWindow = settings.TRUST_WINDOW_HOURS * HOUR;
    this.retention = { captures: settings.CAPTURE_RETENTION_DAYS * DAY, scores: settings.SCORE_RETENTION_DAYS * DAY };
    this.rateLimits = { tenantPerSecond: settings.TENANT_RATE_LIMIT, profilePerMinute: settings.PROFILE_RATE_LIMIT };
    this.maxBacklog = settings.MAX_BACKLOG;
    this.maxInvalidMessages = settings.MAX_INVALID_MESSAGES;
  }

  static from(environment: Environment): Config {
    return new Config(readSettings(commonSettings, environment));
  }
}
