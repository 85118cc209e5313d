import { setTimeout as sleep } from 'node:timers/promises';

const FIRST_DELAY_MS = 100;
const MAX_DELAY_MS = 5000;

/** Waits before the next try, longer after more failures and with jitter. Returns early on `signal`. */
export async function backOff(failures: number, signal: AbortSignal): Promise<void> {
  const ceiling = Math.min(MAX_DELAY_MS, FIRST_DELAY_MS * 2 ** (failures - 1));
  await sleep((ceiling * (1 + Math.random())) / 2, undefined, { signal }).catch(() => undefined);
}
