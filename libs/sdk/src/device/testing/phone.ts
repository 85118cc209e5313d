import { vi } from 'vitest';
import { MotionAuthDevice } from '../device.js';

export const held = (t) => [Math.sin(t / 90), 6 + Math.cos(t / 140), 7.5];
export const flat = (t) => [0.01 * Math.sin(t), 0, 9.8];

export const problem = (status, code, headers = {}) =>
  new Response(JSON.stringify({ status, code, detail: code }), {
    status,
    headers: { 'content-type': 'application/problem+json', ...headers },
  });

export function memoryStorage() {
  const items = new Map();
  return {
    items,
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => items.set(key, value),
    removeItem: (key) => items.delete(key),
  };
}

/** A phone and the service behind it, on vitest's fake clock. */
export class Phone {
  pose = held;
  /** Undefined while the sensors are off. */
  interval;
  visible = true;
  secret = false;
  dailyBudget = 100;
  /** May answer in the service's place. */
  intercept = (_request) => undefined;
  readonly requests = [];
  readonly errors = [];
  readonly device;
  private onChange;
  private tokens = 0;

  constructor({ storage = memoryStorage(), source = {}, ...options } = {}) {
    this.device = new MotionAuthDevice({
      url: 'http://service.test',
      userId: 'user',
      deviceId: 'phone',
      getToken: async (scope) => `${scope}-${++this.tokens}`,
      fetch: async (url, init) => this.answer(url, init),
      onError: (error) => this.errors.push(error.reason ?? error.code ?? error.message),
      platform: {
        source: {
          convention: 'android',
          requestAccess: async () => true,
          subscribe: (on) => this.sense(on),
          ...source,
        },
        storage,
        isVisible: () => this.visible,
        isEnteringSecret: () => this.secret,
        watch: ({ onChange }) => ((this.onChange = onChange), () => (this.onChange = undefined)),
      },
      ...options,
    });
  }

  get uploads() {
    return this.requests.filter(({ url }) => url.endsWith('/captures'));
  }

  get uploaded() {
    return this.uploads.flatMap(({ body }) => body.captures);
  }

  set(state) {
    Object.assign(this, state);
    this.onChange?.();
  }

  async reopen(times = 1) {
    for (let i = 0; i < times; i++) {
      this.set({ visible: false });
      this.set({ visible: true });
      await vi.advanceTimersByTimeAsync(3200);
    }
  }

  private sense(onReading) {
    let timer;
    const tick = () => {
      const t = performance.now();
      const [x, y, z] = this.pose(t);
      onReading({ sensor: 'gyroscope', t, x: 0.1 * x, y: 0, z: 0 });
      onReading({ sensor: 'accelerometer', t, x, y, z });
    };
    const run = (interval) => {
      if (interval === this.interval) return;
      clearInterval(timer);
      this.interval = interval;
      if (interval) timer = setInterval(tick, interval);
    };
    return { setInterval: run, stop: () => run(undefined) };
  }

  private async answer(url, { headers, body }) {
    const request = { url, headers, body: body && JSON.parse(body), at: Date.now() };
    this.requests.push(request);
    const usual = { accepted: 1, scoreId: 'score-1', captures: { dailyBudget: this.dailyBudget } };
    return (await this.intercept(request)) ?? Response.json(usual);
  }
}
