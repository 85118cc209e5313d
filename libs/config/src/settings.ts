import { availableParallelism, totalmem } from 'node:os';
import { z } from 'zod';

export const MEGABYTE = 1024 * 1024;

const count = (least: number, most: number): z.ZodCoercedNumber =>
  z.coerce.number(`must be a whole number from ${least} to ${most}`).int().min(least).max(most);
const text = z.string('is required');
const flag = z.stringbool('must be true or false');
const name = text.regex(/^[\w.-]+$/, 'may hold only letters, digits, dots, hyphens and underscores');

/** A tenth of the container's memory limit, or of the machine's memory if there is none. */
function defaultCacheMegabytes(): number {
  const limit = Math.min(process.constrainedMemory() || Infinity, totalmem());
  return Math.min(1024, Math.max(16, Math.floor(limit / MEGABYTE / 10)));
}

/** Each is read from MOTIONAUTH_<NAME>, or from the file that MOTIONAUTH_<NAME>_FILE names. */
export const commonSettings = z.object({
  HOST: text.default('127.0.0.1').describe('Address that both ports listen on.'),
  PORT: count(0, 65_535).default(8080).describe('Port of the API.'),
  OPS_PORT: count(0, 65_535).default(9464).describe('Port of /metrics, /healthz and /readyz.'),
  LOG_LEVEL: z.enum(['debug', 'info', 'warn', 'error', 'silent']).default('info').describe('Least level logged.'),
  WORKERS: count(1, 256)
    .default(() => Math.max(1, availableParallelism() - 1))
    .describe('Worker threads for training profiles, and for label refactoring.'),
  CACHE_MB: count(1, 1_000_000)
    .default(defaultCacheMegabytes)
    .describe("Size of a service's cache of population models."),
  PROFILE_CACHE_MB: count(1, 1_000_000).default(32).describe("Size of scoring's cache of profile models."),
  SHUTDOWN_DELAY_SECONDS: count(0, 300).default(0).describe('How long to keep answering after turning unready.'),
  DRAIN_SECONDS: count(1, 3600).default(30).describe('How long work in hand may take at shutdown.'),
  TRUST_WINDOW_HOURS: count(0, 720)
    .default(48)
    .describe("How long after a profile's first verified capture unverified ones are trusted."),
  CAPTURE_RETENTION_DAYS: count(1, 3650).default(180).describe('How long captures and their fingerprints are kept.'),
  SCORE_RETENTION_DAYS: count(1, 3650).default(30).describe('How long answers and scored signals are kept.'),
  TENANT_RATE_LIMIT: count(1, 1e6).default(5000).describe('Requests a second, per tenant and replica.'),
  PROFILE_RATE_LIMIT: count(1, 1e6)
    .default(300)
    .describe("Requests a minute, per live tenant's profile, scope and replica."),
  MAX_BACKLOG: count(1, 1e10)
    .default(1_000_000)
    .describe('Unprocessed captures in the log at which ingest refuses more.'),
  MAX_INVALID_MESSAGES: count(1, 100)
    .optional()
    .describe('How many of 100 neighbouring messages may be invalid before a consumer stops. At 100 it never does.'),
});

export const mongoSettings = z.object({
  MONGODB_URL: text
    .regex(/^mongodb(\+srv)?:\/\//, 'must start with mongodb:// or mongodb+srv://')
    .describe('Connection string, with the database name.'),
});

export const kafkaSettings = z.object({
  KAFKA_BROKERS: text
    .regex(/^[^\s,/]+:\d+(\s*,\s*[^\s,/]+:\d+)*$/, 'must be host:port, or several joined by commas')
    .describe('Bootstrap brokers, joined by commas.'),
  KAFKA_CLIENT_ID: name.default('motionauth').describe('Client id.'),
  KAFKA_TOPIC_PREFIX: name.optional().describe('Put before every topic name.'),
  KAFKA_GROUP_PREFIX: name.optional().describe('Put before every consumer group id, in place of the topic prefix.'),
  KAFKA_SESSION_TIMEOUT_MS: count(1000, 300_000).default(30_000).describe('How soon a dead consumer is replaced.'),
  KAFKA_PARTITIONS: count(1, 10_000).default(12).describe('Partitions of each topic that `migrate` creates.'),
  KAFKA_TLS: flag.default(false).describe('Connect over TLS. A CA or a certificate turns it on too.'),
  KAFKA_TLS_CA: text.optional().describe("PEM of the brokers' certificate authority."),
  KAFKA_TLS_CERT: text.optional().describe('PEM of the client certificate, for mutual TLS.'),
  KAFKA_TLS_KEY: text.optional().describe("PEM of the client certificate's key."),
  KAFKA_SASL_MECHANISM: z.enum(['scram-sha-256', 'scram-sha-512']).default('scram-sha-512').describe('SASL mechanism.'),
  KAFKA_SASL_USERNAME: text.optional().describe('Turns SASL on.'),
  KAFKA_SASL_PASSWORD: text.optional().describe('SASL password.'),
});

/** Settings that mean nothing without each other. */
export const PAIRED_SETTINGS = [
  ['KAFKA_TLS_CERT', 'KAFKA_TLS_KEY'],
  ['KAFKA_SASL_USERNAME', 'KAFKA_SASL_PASSWORD'],
];

export const clusterSettings = commonSettings.extend(mongoSettings.shape).extend(kafkaSettings.shape);
