import { EigenvalueDecomposition, inverse, Matrix, solve } from 'ml-matrix';
import { describe, expect, it } from 'vitest';
import { fromRows, rowsOf } from '#libs/kernels';
import { Random } from '../random.js';
import { fitLeastSquaresSvm, sampleGroup } from '../svm/least-squares-svm.js';
import { invertSymmetric, solveSymmetric } from './cholesky.js';
import { clusterDirections } from './clusters.js';
import { leadingEigenvectors } from './eigen.js';
import { innerProduct, largest } from './vectors.js';

const random = new Random(1);
const noise = (rows, columns) =>
  Matrix.zeros(rows, columns).apply(function (i, j) {
    this.set(i, j, random.normal());
  });
const near = (values, digits) => values.map((value) => expect.closeTo(value, digits));

describe('linear algebra, against ml-matrix', () => {
  const samples = noise(200, 12).mulRowVector(Array.from({ length: 12 }, (_, j) => 0.7 ** j));
  const scatter = samples.transpose().mmul(samples);
  const flat = () => Float64Array.from(scatter.to1DArray());

  it('solves and inverts', () => {
    const b = noise(12, 1);
    expect([...solveSymmetric(flat(), Float64Array.from(b.to1DArray()))]).toEqual(
      near(solve(scatter, b).to1DArray(), 8),
    );
    expect([...invertSymmetric(flat(), 12)]).toEqual(near(inverse(scatter).to1DArray(), 8));
  });

  it('finds the leading eigenvectors', () => {
    const exact = new EigenvalueDecomposition(scatter, { assumeSymmetric: true });
    const { values, vectors } = leadingEigenvectors(fromRows(scatter.to2DArray()), 6, random);
    for (const k of [0, 1, 2]) {
      const expected = Float32Array.from(exact.eigenvectorMatrix.getColumn(11 - k));
      expect(values[k] / exact.realEigenvalues[11 - k]).toBeCloseTo(1, 3);
      expect(Math.abs(innerProduct(rowsOf(vectors)[k], expected))).toBeCloseTo(1, 3);
    }
  });

  it('fits a least-squares SVM, however the negatives are grouped', () => {
    const inputs = noise(60, 4).addColumn(Array(60).fill(1));
    const labels = Array.from({ length: 60 }, (_, i) => (i < 20 ? 1 : -1));
    const weighted = inputs.transpose().mulRowVector(labels.map((label) => (label > 0 ? 3 : 2)));
    const expected = solve(
      weighted.mmul(inputs).add(Matrix.diag([9, 9, 9, 9, 0])),
      weighted.mmul(Matrix.columnVector(labels)),
    );
    const group = (from, to) => sampleGroup(inputs.to2DArray().slice(from, to), 5);
    const gram = fromRows(Matrix.eye(4, 4, 9).to2DArray());
    const weights = fitLeastSquaresSvm(group(0, 20), [group(20, 25), group(25, 60)], gram, {
      positive: 3,
      negative: 2,
    });
    expect([...weights]).toEqual(near(expected.to1DArray(), 4));
  });
});

describe('clusterDirections', () => {
  it('finds the mean direction of each bunch', () => {
    const points = fromRows([
      [0.96, 0.28],
      [0.96, -0.28],
      [0.28, 0.96],
      [-0.28, 0.96],
    ]);
    expect([...clusterDirections(points, 2, 3).data]).toEqual(near([1, 0, 0, 1], 5));
  });
});

describe('largest', () => {
  it('gives positions, largest first', () => {
    expect(largest([1, 5, 3, 9, 4], 3)).toEqual([3, 1, 4]);
    expect(largest([2], 3)).toEqual([0]);
  });
});
