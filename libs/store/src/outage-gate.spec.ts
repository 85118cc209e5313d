import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { OutageGate } from './outage-gate.js';

const never = () => new Promise(() => undefined);
const after = (ms, value?) => () => new Promise((resolve) => setTimeout(resolve, ms, value));
const gateOn = (probe) => new OutageGate(probe, ({ message }) => new Error(`down: ${message}`));

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

describe('the outage gate', () => {
  it('lets a long call finish while the server answers', async () => {
    const result = gateOn(after(10)).run(after(20_000, 'done'));
    await vi.advanceTimersByTimeAsync(20_000);
    expect(await result).toBe('done');
  });

  it('refuses calls two seconds into a silence, without making them, until the probe is answered', async () => {
    const gate = gateOn(after(5000));
    const failed = vi.fn();
    gate.run(never).catch(failed);
    await vi.advanceTimersByTimeAsync(1990);
    expect(failed).not.toHaveBeenCalled();
    await vi.advanceTimersByTimeAsync(20);
    expect(failed).toHaveBeenCalledWith(new Error('down: it does not answer'));

    const call = vi.fn().mockResolvedValue('back');
    await expect(gate.run(call)).rejects.toThrow('down');
    expect(call).not.toHaveBeenCalled();
    await vi.advanceTimersByTimeAsync(4000);
    expect(await gate.run(call)).toBe('back');
  });

  it('gives up on a call at its limit, though the server answers', async () => {
    const failed = vi.fn();
    gateOn(after(10)).run(never, 10_000).catch(failed);
    await vi.advanceTimersByTimeAsync(9900);
    expect(failed).not.toHaveBeenCalled();
    await vi.advanceTimersByTimeAsync(100);
    expect(failed).toHaveBeenCalledWith(new Error('down: the call took too long'));
  });

  it('does not take one refused call for an outage', async () => {
    const gate = gateOn(() => Promise.resolve());
    await expect(gate.run(() => Promise.reject(new Error('too large')))).rejects.toThrow('too large');
    await vi.advanceTimersByTimeAsync(10);
    expect(await gate.run(() => Promise.resolve('fine'))).toBe('fine');
  });
});
