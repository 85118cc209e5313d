export interface Moments {
  mean: Float64Array;
  variance: Float64Array;
}

/** The mean and the population variance of each column. */
export function columnMoments(rows: readonly Float32Array[]): Moments {
  const mean = new Float64Array(rows[0].length);
  const variance = new Float64Array(mean.length);
  for (const row of rows) for (let j = 0; j < mean.length; j++) mean[j] += row[j] / rows.length;
  for (const row of rows) for (let j = 0; j < mean.length; j++) variance[j] += (row[j] - mean[j]) ** 2 / rows.length;
  return { mean, variance };
}
