import { EventEmitter } from 'node:events';
import { beforeEach, expect, it, vi } from 'vitest';
import { axis, STANDARD_GRAVITY, toSignal } from '#libs/signal';
import { memoryStorage, Phone } from '../device/testing/phone.js';
import { expoPlatform } from './expo.js';

/** As expo-sensors' native modules behave: g with the system's own sign, rad/s, and seconds since boot. */
function expoOn(OS, fastestMs = 0) {
  const sensor = (measure) => {
    let [interval, last] = [100, 0];
    return {
      isAvailableAsync: async () => true,
      setUpdateInterval: (milliseconds) => (interval = Math.max(milliseconds, fastestMs)),
      addListener(listener) {
        const timer = setInterval(() => {
          const now = Date.now();
          if (OS === 'android' ? now - last <= interval : now - last < interval) return;
          last = now;
          listener({ ...measure(), timestamp: 86_400 + performance.now() / 1000 });
        }, 5);
        return { remove: () => clearInterval(timer) };
      },
    };
  };
  const up = OS === 'ios' ? -1 : 1;
  const changes = new EventEmitter();
  const AppState = {
    currentState: 'active',
    addEventListener: (type, listener) => (changes.on(type, listener), { remove: () => changes.off(type, listener) }),
  };
  const platform = expoPlatform({
    Accelerometer: sensor(() => ({ x: 0.05 * Math.sin(Date.now() / 99), y: up * 0.6, z: up * 0.8 })),
    Gyroscope: sensor(() => ({ x: 0.25, y: 0.1 * Math.sin(Date.now() / 99), z: 0 })),
    AppState,
    Platform: { OS },
    storage: memoryStorage(),
  });
  const become = (state) => changes.emit('change', (AppState.currentState = state));
  return { phone: new Phone({ platform }), become };
}

beforeEach(() => {
  vi.useFakeTimers();
  return () => vi.useRealTimers();
});

it.each(['ios', 'android'])('gives the same signal at 50 Hz on %s', async (OS) => {
  const { phone } = expoOn(OS);
  await phone.device.grantConsent();
  await vi.advanceTimersByTimeAsync(3200);
  const signal = toSignal(phone.uploaded[0]);
  expect(phone.uploaded[0].accelerometer.t.length).toBeGreaterThanOrEqual(150);
  expect(axis(signal, 2)[75]).toBeCloseTo(0.8 * STANDARD_GRAVITY, 3);
  expect(axis(signal, 3)[75]).toBeCloseTo(0.25, 3);
});

it('records through a system sheet, and stops in the background', async () => {
  const { phone, become } = expoOn('ios');
  await phone.device.grantConsent();
  become('inactive');
  await vi.advanceTimersByTimeAsync(3200);
  become('background');
  expect([phone.uploaded.length, vi.getTimerCount()]).toEqual([1, 0]);
});

it('names the cause when Android holds the sensors to 5 Hz', async () => {
  const { phone } = expoOn('android', 199);
  await phone.device.grantConsent();
  const refusal = expect(phone.device.record()).rejects.toThrow(/5.0 Hz/);
  await vi.advanceTimersByTimeAsync(4000);
  await refusal;
});
