import { inTimeOrder, type Readings } from '#libs/signal';

/** A sensor's values at other times, on straight lines between its readings. */
export function valuesAt(readings: Readings, times: number[]): Readings {
  const { t, x, y, z } = inTimeOrder(readings);
  const along = (values: number[]): number[] => {
    let i = 0;
    return times.map((time) => {
      while (i + 1 < t.length && t[i + 1] <= time) i++;
      while (i > 0 && t[i] > time) i--;
      if (i + 1 === t.length || time <= t[i]) return values[i];
      return values[i] + ((values[i + 1] - values[i]) * (time - t[i])) / (t[i + 1] - t[i]);
    });
  };
  return { t: times, x: along(x), y: along(y), z: along(z) };
}

export function keepRows({ t, x, y, z }: Readings, keep: (row: number) => boolean): Readings {
  const kept = (values: number[]): number[] => values.filter((_, row) => keep(row));
  return { t: kept(t), x: kept(x), y: kept(y), z: kept(z) };
}
