import { describe, expect, it, vi } from 'vitest';
import { LogUnavailableError } from '../log.js';
import { Appender } from './appender.js';

const records = (count, bytes = 1) => Array(count).fill({ key: 'k', value: new Uint8Array(bytes), headers: {} });
const sizes = (send) => send.mock.calls.map(([request]) => request.length);

describe('the appender', () => {
  it('sends what arrives during a request together', async () => {
    const send = vi.fn().mockResolvedValue(undefined);
    const appender = new Appender(send);
    await Promise.all(Array.from({ length: 50 }, () => appender.append(records(2))));
    expect(sizes(send)).toEqual([2, 98]);
  });

  it("splits the largest upload into requests under a broker's limit, and resolves after the last", async () => {
    const send = vi.fn().mockResolvedValue(undefined);
    await new Appender(send).append(records(100, 100_000));
    expect(sizes(send)).toEqual([...Array(12).fill(8), 4]);
  });

  it('fails an append of which any part failed, and sends nothing queued after it', async () => {
    const send = vi.fn().mockResolvedValueOnce(undefined).mockRejectedValueOnce(new Error('down'));
    const appender = new Appender(send);
    const results = await Promise.allSettled([appender.append(records(30, 100_000)), appender.append(records(1))]);
    expect([results.map(({ status }) => status), sizes(send).length]).toEqual([['rejected', 'rejected'], 2]);
    await appender.append(records(1));
  });

  it('refuses at once rather than queue without bound', async () => {
    const appender = new Appender(() => new Promise(() => undefined));
    for (let i = 0; i < 4; i++) void appender.append(records(100, 100_000));
    await expect(appender.append(records(1))).rejects.toThrow(LogUnavailableError);
  });
});
