import 'reflect-metadata';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Controller, Module } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { EventPattern, Payload } from '@nestjs/microservices';
import { pino } from 'pino';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { z } from 'zod';
import { encode } from './codec.js';
import { Consumes, EmbeddedLog, InvalidBurstError, listDeadLetters, LogTransport, Publisher } from './index.js';
import { replayDeadLetters } from './index.js';

const schema = z.object({ id: z.number(), signal: z.instanceof(Float32Array).optional() });
const fast = { name: 'fast', group: 'fast', maxBatch: 8, format: 1, schema, keyOf: ({ id }) => `k${id}` };
const slow = { ...fast, name: 'slow', group: 'slow' };
const garbage = { key: 'k', value: new Uint8Array([0x93, 1]), headers: { format: '1' } };
const eventually = (check) => vi.waitFor(check, { timeout: 20_000, interval: 10 });

let directory, log, publisher, apps;

beforeEach(() => {
  directory = mkdtempSync(join(tmpdir(), 'motionauth-transport-'));
  log = new EmbeddedLog(directory);
  publisher = new Publisher(log);
  apps = [];
});

afterEach(async () => {
  vi.useRealTimers();
  await Promise.all(apps.map((app) => app.close()));
  await log.close();
  rmSync(directory, { recursive: true });
});

async function start({ onFast = async () => {}, onSlow = async () => {}, ...options } = {}) {
  const handled = [];
  const lines = [];
  @Controller()
  class Handlers {
    @Consumes(fast)
    async fast(@Payload() messages) {
      await onFast();
      handled.push(...messages);
    }
    @EventPattern<string>(slow.name)
    async slow() {
      await onSlow();
    }
  }
  @Module({ controllers: [Handlers] })
  class App {}
  const observer = { batchHandled: vi.fn(), retried: vi.fn(), deadLettered: vi.fn() };
  const onFatal = vi.fn();
  const logger = pino({}, { write: (line) => lines.push(line) });
  const transport = new LogTransport({ log, topics: [fast, slow], logger, observer, onFatal, ...options });
  const app = await NestFactory.createMicroservice(App, { strategy: transport, logger: false });
  apps.push(app);
  await app.listen();
  return { transport, handled, lines, observer, onFatal };
}

const backlog = async (topic = fast) => (await log.lag(topic.name, topic.group)).messages;
const drained = (topic = fast) => eventually(async () => expect(await backlog(topic)).toBe(0));

async function deadLetters() {
  const letters = [];
  for await (const letter of listDeadLetters(log)) letters.push(letter);
  return letters;
}

function gate() {
  let open;
  const opened = new Promise((resolve) => (open = resolve));
  return { open, wait: vi.fn(() => opened) };
}

describe('the log transport', () => {
  it('hands over typed arrays intact', async () => {
    const { handled, observer } = await start();
    const messages = [{ id: 1, signal: new Float32Array([7, 1.5, -2]).subarray(1) }, { id: 2 }];
    await publisher.publish(fast, messages);
    await drained();
    expect(handled).toEqual(messages);
    expect(observer.batchHandled).toHaveBeenCalledWith('fast', 2, expect.any(Number));
  });

  it('sends the format and the trace as headers', () => {
    expect(encode(fast, { id: 1, traceparent: '00-ab' }).headers).toEqual({ format: '1', traceparent: '00-ab' });
  });

  it("retries any error of a handler, and logs it without the error's data", async () => {
    const failure = Object.assign(new TypeError('broken'), { values: [9.8125] });
    const onFast = vi.fn().mockRejectedValueOnce(failure).mockRejectedValueOnce(failure);
    const onSlow = vi.fn().mockRejectedValueOnce(failure);
    const { handled, lines } = await start({ onFast, onSlow });
    await Promise.all([fast, slow].map((topic) => publisher.publish(topic, [{ id: 1 }])));
    await Promise.all([drained(fast), drained(slow)]);
    expect([handled.length, onFast.mock.calls.length, onSlow.mock.calls.length]).toEqual([1, 3, 2]);
    expect(lines.join()).toContain('TypeError: broken');
    expect(lines.join()).not.toContain('9.8125');
    expect(await deadLetters()).toEqual([]);
  });

  it('waits on a newer format, stays live, and still shuts down', async () => {
    const { transport, observer, onFatal } = await start();
    await publisher.publish({ ...fast, format: 2 }, [{ renamed: 1 }]);
    await eventually(() => expect(observer.retried.mock.calls.length).toBeGreaterThan(1));
    expect(transport.isLive()).toBe(true);
    await transport.close();
    expect([await backlog(), await deadLetters(), onFatal.mock.calls]).toEqual([1, [], []]);
  });

  it('keeps a slow topic from holding up another, and drains it on close', async () => {
    const { open, wait } = gate();
    const { transport } = await start({ onSlow: wait });
    await publisher.publish(slow, [{ id: 1 }]);
    await publisher.publish(fast, [{ id: 2 }]);
    await drained();
    expect(await transport.lag()).toMatchObject([
      { topic: 'fast', messages: 0 },
      { topic: 'slow', messages: 1 },
    ]);
    const closed = transport.close();
    open();
    await closed;
    expect(await backlog(slow)).toBe(0);
  });

  it('is live through a handler of half an hour, but not through one that hangs', async () => {
    const { open, wait } = gate();
    const { transport, handled } = await start({ onSlow: wait });
    await publisher.publish(slow, [{ id: 1 }]);
    await eventually(() => expect(wait).toHaveBeenCalled());
    for (const live of [true, false]) {
      vi.setSystemTime(Date.now() + 30 * 60_000);
      await publisher.publish(fast, [{ id: handled.length }]);
      await drained();
      expect(transport.isLive()).toBe(live);
    }
    open();
  });
});

describe('invalid messages', () => {
  it('become dead letters with a reason and no values, while the rest are handled', async () => {
    const { handled, lines, observer } = await start();
    const records = [{ id: 1 }, { id: 2, signal: [9.8125] }, { id: 3 }].map((message) => encode(fast, message));
    await log.append('fast', [...records, garbage, { ...garbage, headers: {} }]);
    await drained();
    expect(handled).toEqual([{ id: 1 }, { id: 3 }]);
    expect((await deadLetters()).map(({ id, reason }) => `${id} ${reason}`)).toEqual([
      'fast/0/1 The schema is not met (signal: invalid_type)',
      'fast/0/3 The payload is not MessagePack',
      'fast/0/4 The format header is missing or malformed',
    ]);
    expect(observer.deadLettered).toHaveBeenCalledWith('fast', 3);
    expect(lines.join()).not.toContain('9.8125');
  });

  it('are not committed until their dead letters are written', async () => {
    await log.append('fast', [garbage]);
    const append = vi.spyOn(log, 'append').mockRejectedValue(new Error('down'));
    const { observer } = await start();
    await eventually(() => expect(observer.retried.mock.calls.length).toBeGreaterThan(1));
    expect(await backlog()).toBe(1);
    append.mockRestore();
    await drained();
    expect(await deadLetters()).toHaveLength(1);
  });

  it('stop the consumer in a burst, at the same place after every restart', async () => {
    await log.append('fast', Array(60).fill(garbage));
    for (let restart = 0; restart < 3; restart++) {
      const { transport, onFatal } = await start();
      await eventually(() => expect(onFatal).toHaveBeenCalledWith(expect.any(InvalidBurstError)));
      expect([transport.isLive(), await backlog()]).toEqual([false, 44]);
      await transport.close();
      vi.setSystemTime(Date.now() + 3600_000);
    }
    await start({ maxInvalid: 100 });
    await drained();
  });

  it('do not stop it when they are far apart in offsets or in time', async () => {
    const { onFatal } = await start();
    for (let i = 0; i < 30; i++) await log.append('fast', [garbage, ...Array(9).fill(encode(fast, { id: i }))]);
    for (let i = 0; i < 30; i++) {
      vi.setSystemTime(Date.now() + 120_000);
      await log.append('fast', [garbage]);
    }
    await drained();
    expect([onFatal.mock.calls, (await deadLetters()).length]).toEqual([[], 60]);
  });

  it('are replayed once, when a release can read them', async () => {
    const faulty = await start({ topics: [{ ...fast, schema: z.never() }, slow] });
    await log.append('fast', [encode(fast, { id: 1 }), garbage]);
    await drained();
    await faulty.transport.close();
    const { handled } = await start();
    expect(await replayDeadLetters(log, [fast])).toEqual({ replayed: 1, stillInvalid: 1 });
    expect(await replayDeadLetters(log, [fast])).toEqual({ replayed: 0, stillInvalid: 1 });
    await drained();
    expect(handled).toEqual([{ id: 1 }]);
  });
});
