/** The protocol's two folds: people at even positions are the background to the others, and then they swap. */
export function foldsOf<T>(people: readonly T[]): { background: T[]; tested: T[] }[] {
  const [even, odd] = [0, 1].map((parity) => people.filter((_, i) => i % 2 === parity));
  return [
    { background: even, tested: odd },
    { background: odd, tested: even },
  ];
}
