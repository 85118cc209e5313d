import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { cluster } from './backends.js';

const MINIMAL = {
  MOTIONAUTH_KAFKA_BROKERS: 'one:9092, two:9092',
  MOTIONAUTH_MONGODB_URL: 'mongodb://localhost/motionauth',
};

it('names every mistake at once, and quotes no value', () => {
  const read = () =>
    cluster({
      MOTIONAUTH_MONGODB_URL: 'postgres://admin:hunter2@localhost',
      MOTIONAUTH_PORT: 'hunter2',
      MOTIONAUTH_LOG_LEVEL: 'hunter2',
      MOTIONAUTH_KAFKA_TLS: 'hunter2',
      MOTIONAUTH_KAFKA_SASL_PASSWORD: 'hunter2',
      MOTIONAUTH_KAFKA_TLS_CA_FILE: '/no/such/file',
    });
  for (const name of [
    'MONGODB_URL',
    'PORT',
    'LOG_LEVEL',
    'KAFKA_TLS',
    'KAFKA_BROKERS',
    'KAFKA_SASL_USERNAME',
    'KAFKA_TLS_CA',
  ]) {
    expect(read).toThrow(`  MOTIONAUTH_${name}: `);
  }
  expect(read).not.toThrow('hunter2');
});

it("reads a secret from a file, without the editor's final newline", () => {
  const file = join(mkdtempSync(join(tmpdir(), 'secret-')), 'password');
  writeFileSync(file, ' pass word\n');
  const given = { ...MINIMAL, MOTIONAUTH_KAFKA_SASL_USERNAME: 'svc', MOTIONAUTH_KAFKA_SASL_PASSWORD_FILE: file };
  expect(cluster(given).log).toMatchObject({ brokers: ['one:9092', 'two:9092'], sasl: { password: ' pass word' } });
  expect(() => cluster({ ...given, MOTIONAUTH_KAFKA_SASL_PASSWORD: 'other' })).toThrow('choose one');
});

it('turns TLS on when given a certificate authority, and names groups exactly', () => {
  const { log } = cluster({ ...MINIMAL, MOTIONAUTH_KAFKA_TLS_CA: 'PEM', MOTIONAUTH_KAFKA_GROUP_PREFIX: 'team.' });
  expect(log).toMatchObject({ tls: { ca: 'PEM' }, groupIds: { denoise: 'team.denoise' } });
});
