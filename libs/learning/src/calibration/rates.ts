/** The share of risks that a threshold takes for the owner's. */
export function acceptedShare(risks: readonly number[], threshold: number): number {
  return risks.filter((risk) => risk < threshold).length / Math.max(1, risks.length);
}

/** The error where false accepts and false rejects are closest; 0.5 when either side has no risks. */
export function equalErrorRate(owner: readonly number[], strangers: readonly number[]): number {
  const [own, other] = [Float64Array.from(owner).sort(), Float64Array.from(strangers).sort()];
  let best = { gap: 1, rate: 0.5 };
  for (let i = 0, j = 0; i < own.length && j < other.length;) {
    const risk = Math.min(own[i], other[j]);
    if (Number.isNaN(risk)) break;
    while (own[i] === risk) i++;
    while (other[j] === risk) j++;
    const [refused, admitted] = [1 - i / own.length, j / other.length];
    if (Math.abs(refused - admitted) < best.gap) {
      best = { gap: Math.abs(refused - admitted), rate: (refused + admitted) / 2 };
    }
  }
  return best.rate;
}
