import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { TOPICS } from '#libs/contracts';
import { DEAD_LETTER_TOPIC, EmbeddedLog, Publisher } from '#libs/messaging';
import { toDeadLetterRecord } from '../../libs/messaging/src/dead-letters.js';
import { motionauth } from '../support/cli.js';
import { until } from '../support/servers.js';
import { ServiceProcess } from '../support/service-process.js';

describe('motionauth dead-letters', () => {
  it('lists and replays while serving', async () => {
    const data = mkdtempSync(join(tmpdir(), 'motionauth-letters-'));
    const log = new EmbeddedLog(data);
    const serve = new ServiceProcess(['serve', '--data', data], {});
    onTestFinished(async () => {
      await Promise.all([serve.kill(), log.close()]);
      rmSync(data, { recursive: true });
    });
    const topic = TOPICS.populationRequested;
    const deadLetters = (command) => motionauth(['dead-letters', command, '--data', data]);

    // A good message that a faulty release set aside, and one that is garbage to any release.
    await new Publisher(log).publish({ ...topic, name: 'draft' }, [{ population: 'gone~00/open/6' }]);
    const [good] = log.read('draft');
    await log.append(DEAD_LETTER_TOPIC, [toDeadLetterRecord(topic.name, { ...good, offset: 99 }, 'A fault')]);
    await log.append(topic.name, [{ key: 'garbage', value: Buffer.from('9.8125'), headers: { format: '1' } }]);
    await serve.start();
    await until('the garbage is set aside', () => serve.metric('motionauth_dead_letters_total'));

    const listed = await deadLetters('list');
    expect(listed.split('\n').map((line) => JSON.parse(line))).toMatchObject([
      { topic: topic.name, offset: 99, reason: 'A fault' },
      { topic: topic.name, offset: 0, key: 'garbage', bytes: 6, reason: 'The payload is not MessagePack' },
    ]);
    expect(listed).not.toContain('9.8125');
    expect(await deadLetters('replay')).toBe('1 replayed, 1 still invalid');
    await until('the replay is handled', () => serve.metric('motionauth_messages_consumed_total', topic.name));
    expect(JSON.parse(await deadLetters('list')).key).toBe('garbage');
  });

  it('names a wrong topic or directory', async () => {
    await expect(motionauth(['dead-letters', 'list', '--topic', 'raw'])).rejects.toThrow('Choose from captures.raw');
    await expect(motionauth(['dead-letters', 'list', '--data', 'no-such-directory'])).rejects.toThrow(
      'There is no data directory at no-such-directory',
    );
  });
});

describe('motionauth migrate', () => {
  it('names every missing setting at once', async () => {
    await expect(motionauth(['migrate'])).rejects.toThrow(/MONGODB_URL: is required[^]*KAFKA_BROKERS: is required/);
  });
});
