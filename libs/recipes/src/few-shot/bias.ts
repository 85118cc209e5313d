/**
 * The paper's bias adjustment: the margin at which as many of the owner's captures are refused as strangers' are
 * accepted. Where the two sides do not overlap, it is the middle of the gap.
 */
export function balancingMargin(owner: readonly number[], strangers: readonly number[]): number {
  const rising = owner.toSorted((a, b) => a - b);
  const falling = strangers.toSorted((a, b) => b - a);
  // Give up equal shares of both sides until what is left of them no longer overlaps.
  let [refused, accepted] = [0, 0];
  while (refused < rising.length - 1 && accepted < falling.length - 1 && rising[refused] <= falling[accepted]) {
    if ((refused + 0.5) / rising.length < (accepted + 0.5) / falling.length) refused++;
    else accepted++;
  }
  const low = Math.max(falling[accepted], rising[refused - 1] ?? -Infinity);
  const high = Math.min(rising[refused], falling[accepted - 1] ?? Infinity);
  return (low + high) / 2;
}
