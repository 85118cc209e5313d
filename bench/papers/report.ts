import { NEGATIVES_PER_POSITIVE } from '#libs/learning';

export const percent = (share: number): string => (100 * share).toFixed(1);

export function shareOf<T>(items: readonly T[], holds: (item: T) => boolean): number {
  return items.filter(holds).length / items.length;
}

/** Accuracy as Zhu et al. weigh it, with five strangers' captures to each of the owner's. */
export function accuracyAtOneToFive(ownersAccepted: number, strangersAccepted: number): number {
  return (ownersAccepted + NEGATIVES_PER_POSITIVE * (1 - strangersAccepted)) / (1 + NEGATIVES_PER_POSITIVE);
}

export function markdownTable(header: string[], rows: string[][]): string {
  return [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

/** Progress goes to stderr, so that stdout holds the tables alone. */
export function announce(stage: string): void {
  console.error(`${stage}…`);
}
