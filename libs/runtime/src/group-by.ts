/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** Runs the groups in parallel. It fails only when all have ended, so that a retry never overlaps its predecessor. */
export async function forEachGroup<Item>(
  items: Item[],
  keyOf: (item: Item) => string,
  handle: (group: Item[]) => Promise<unknown>,
): Promise<void> {
  const outcomes = await Promise.allSettled([...groupBy(items, keyOf).values()].map(handle));
  const failure = outcomes.find((outcome) => outcome.status === 'rejected');
  if (failure) throw failure.reason;
}
