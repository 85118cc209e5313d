import { execFileSync, spawnSync } from 'node:child_process';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { kafkaIsMock, kafkaMissing, startKafka } from '../../../../test/support/kafka.js';
import { describeWith } from '../../../../test/support/skip.js';
import { LogUnavailableError, openLog } from '../index.js';
import { newTopic, readAll, record, texts } from '../testing/log-contract.js';

const opensslMissing = spawnSync('openssl', ['version']).error ? 'openssl is not on the PATH' : undefined;

function selfSigned(name: string) {
  const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout - -subj /CN=${name}`;
  const pem = execFileSync('openssl', [...request.split(' '), '-addext', 'subjectAltName=IP:127.0.0.1'], {
    encoding: 'utf8',
    stdio: 'pipe',
  });
  const split = pem.indexOf('-----BEGIN CERTIFICATE');
  return { key: pem.slice(0, split), cert: pem.slice(split) };
}

describeWith([kafkaMissing, opensslMissing], 'the Kafka log, through a proxy that demands mutual TLS', () => {
  let kafka, server, client;

  beforeAll(async () => {
    [server, client] = ['server', 'client'].map(selfSigned);
    kafka = await startKafka({ ...server, ca: client.cert, requestCert: true });
  });
  afterAll(() => kafka.close());

  async function open(tls) {
    const log = await openLog({ driver: 'kafka', brokers: kafka.brokers, topicPrefix: kafka.topicPrefix, tls });
    onTestFinished(() => log.close());
    return log;
  }

  it('appends and reads with a client certificate', async () => {
    const log = await open({ ca: server.cert, ...client });
    const topic = await newTopic(log, !kafkaIsMock);
    await log.append(topic, [record('a')]);
    expect(texts(await readAll(log, topic))).toEqual(['a']);
  });

  it('is refused without one', async () => {
    await expect((await open({ ca: server.cert })).ping()).rejects.toThrow(LogUnavailableError);
  });

  it('refuses a broker that it cannot verify, and says why', async () => {
    await expect((await open(client)).ping()).rejects.toThrow('self-signed certificate');
  });
});
