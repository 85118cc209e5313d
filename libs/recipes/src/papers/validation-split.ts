/**
 * The papers' 4:1 split. The newest fifth validates, since neighbouring captures overlap and a random split would leak.
 * A lone item serves on both sides.
 */
export function splitForValidation<T>(items: readonly T[]): { training: T[]; validation: T[] } {
  const held = Math.max(1, Math.floor(items.length / 5));
  return { training: items.slice(0, Math.max(1, items.length - held)), validation: items.slice(-held) };
}
