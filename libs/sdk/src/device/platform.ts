import type { Convention } from '#libs/signal';

export interface Reading {
  sensor: 'accelerometer' | 'gyroscope';
  /** Milliseconds, on any clock that both sensors share. */
  t: number;
  x: number;
  y: number;
  z: number;
}

export interface Subscription {
  /** A wish: browsers keep their own rate. */
  setInterval(milliseconds: number): void;
  stop(): void;
}

export interface MotionSource {
  convention: Convention;
  /** Shows the system's prompt, where there is one. */
  requestAccess(): Promise<boolean>;
  subscribe(onReading: (reading: Reading) => void): Subscription;
}

/** What `localStorage` and React Native's AsyncStorage have in common. */
export interface KeyValueStorage {
  getItem(key: string): string | null | Promise<string | null>;
  setItem(key: string, value: string): unknown;
  removeItem(key: string): unknown;
}

/** All that the SDK needs of the place where it runs. */
export interface Platform {
  source: MotionSource;
  storage: KeyValueStorage;
  isVisible(): boolean;
  /** Whether a password or a PIN may be being entered. */
  isEnteringSecret(): boolean;
  /** Calls `onChange` when either of those may have changed. Returns the function that stops it. */
  watch(listeners: { onChange: () => void; onTap: () => void }): () => void;
}
