import { compact, dotRows, fromRows, rowOf, rowsOf, transposed, zeros, type Matrix } from '#libs/kernels';
import {
  addScaled,
  columnMoments,
  largest,
  leadingEigenvectors,
  mean,
  squaredDistances,
  type Random,
} from '#libs/learning';
import type { Example } from '../recipe.js';
import type { Projection } from './model.js';
import { preparedOf, standardise } from './projection.js';
import type { Settings } from './settings.js';

/** As a share of the typical feature's. It keeps a few very steady features from drowning all the others. */
const LEAST_UNSTEADINESS = 0.1;

/** A single sitting's two halves stand in for two sittings. */
function sittingsOf(examples: Example[]): number[] {
  const several = examples.some(({ sitting }) => sitting !== examples[0].sitting);
  return examples.map(({ sitting }, i) => (several ? sitting : Math.floor((2 * i) / examples.length)));
}

/**
 * Pairs each capture with the most alike in other sittings, which is likely of the same activity, and sums each
 * capture's differences from its partners. Multiplied by the points, these sums give the scatter of all the differences.
 */
function summedDifferences(points: Matrix, sittings: number[]): Float32Array[] {
  const sums = rowsOf(zeros(points.rows, points.columns));
  rowsOf(squaredDistances(points, points)).forEach((distances, i) => {
    const nearness = distances.map((distance, j) => (sittings[i] === sittings[j] ? -Infinity : -distance));
    const [partner] = largest(nearness, 1);
    if (sittings[partner] === sittings[i]) return;
    const difference = rowOf(points, i).slice();
    addScaled(difference, rowOf(points, partner), -1);
    addScaled(sums[i], difference);
    addScaled(sums[partner], difference, -1);
  });
  return sums;
}

const diagonalOf = (matrix: Matrix): Float32Array => Float32Array.from(rowsOf(matrix), (row, j) => row[j]);

/** Learns how one person's captures differ from sitting to sitting, and whitens by that. */
export function fitProjection(people: Example[][], { emphasisPower, drifts }: Settings, random: Random): Projection {
  const { mean: means, variance } = columnMoments(preparedOf(people.flat()));
  const centre = new Float32Array(means);
  const scale = Float32Array.from(variance, (value) => 1 / (Math.sqrt(value) + 1e-4));
  const plain = { centre, scale, emphasis: centre.map(() => 1) };

  const points = people.map((examples) => standardise(plain, preparedOf(examples)));
  const sums = points.flatMap((own, i) => summedDifferences(own, sittingsOf(people[i])));
  const scatter = dotRows(transposed(fromRows(points.flatMap(rowsOf))), transposed(fromRows(sums)));

  const unsteadiness = diagonalOf(scatter);
  const typical = mean(unsteadiness) + 1e-6;
  const emphasis = unsteadiness.map((value) => (Math.max(0, value) / typical + LEAST_UNSTEADINESS) ** -emphasisPower);
  rowsOf(scatter).forEach((row, i) => {
    for (let j = 0; j < row.length; j++) row[j] *= (emphasis[i] * emphasis[j]) / typical;
  });

  const { values, vectors } = leadingEigenvectors(scatter, drifts, random);
  const floor = mean(diagonalOf(scatter)) + 1e-6;
  rowsOf(vectors).forEach((vector, k) => {
    const kept = Math.sqrt((floor + values[values.length - 1]) / (floor + values[k]));
    vector.set(vector.map((value) => value * Math.sqrt(1 - kept)));
  });
  return { centre, scale, emphasis, drifts: compact(vectors), driftsByFeature: compact(transposed(vectors)) };
}
