export function quantile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(share * values.length))];
}

export async function millisecondsOf(work: () => unknown): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

/** The median of `runs` runs, one after another. */
export async function medianMilliseconds(runs: number, work: (run: number) => unknown): Promise<number> {
  const times = [];
  for (let run = 0; run < runs; run++) times.push(await millisecondsOf(() => work(run)));
  return quantile(times, 0.5);
}
