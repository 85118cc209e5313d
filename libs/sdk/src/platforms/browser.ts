import type { KeyValueStorage, MotionSource, Platform } from '../device/platform.js';
import { deviceMotion } from './device-motion.js';
import { isEnteringSecret } from './secret-fields.js';

export { deviceMotion };

/** `beforeinput` is there because a move of the focus inside one shadow root is not heard outside it. */
const CHANGES = ['visibilitychange', 'focusin', 'focusout', 'focus', 'blur', 'beforeinput', 'pointerdown'];

/** Reached only when used, because merely naming `localStorage` throws where the user has blocked it. */
const local: KeyValueStorage = {
  getItem: (key) => localStorage.getItem(key),
  setItem: (key, value) => localStorage.setItem(key, value),
  removeItem: (key) => localStorage.removeItem(key),
};

export function browserPlatform(parts: { source?: MotionSource; storage?: KeyValueStorage } = {}): Platform {
  return {
    source: parts.source ?? deviceMotion(),
    storage: parts.storage ?? local,
    isVisible: () => document.visibilityState === 'visible',
    isEnteringSecret,
    watch({ onChange, onTap }) {
      const watching = new AbortController();
      const options = { capture: true, passive: true, signal: watching.signal };
      for (const type of CHANGES) addEventListener(type, onChange, options);
      addEventListener('pointerdown', ({ pointerType }) => pointerType === 'touch' && onTap(), options);
      return () => watching.abort();
    },
  };
}
