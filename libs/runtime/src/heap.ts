import { setFlagsFromString } from 'node:v8';

/** Keeps the heap small, and the full collections that delay answers rare. */
export function tuneHeap(): void {
  // On a large machine, V8 would let the heap grow to four times what it holds.
  setFlagsFromString('--heap-growing-percent=100');
  // After one busy spell, V8 would take every request's objects for long-lived ones.
  setFlagsFromString('--no-allocation-site-pretenuring');
}
