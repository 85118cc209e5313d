import { dotRows, fromRows, rowsOf, type Matrix } from '#libs/kernels';
import { evenlySpaced } from '../random.js';
import { largest, meanDirection } from './vectors.js';

/** Spherical k-means: up to `count` unit vectors that stand for the unit rows of `points`. */
export function clusterDirections(points: Matrix, count: number, rounds: number): Matrix {
  const rows = rowsOf(points);
  let centres = evenlySpaced(rows, count);
  for (let round = 0; round < rounds; round++) {
    const members = centres.map((): Float32Array[] => []);
    rowsOf(dotRows(points, fromRows(centres, points.columns))).forEach((cosines, i) => {
      members[largest(cosines, 1)[0]].push(rows[i]);
    });
    centres = members.filter(({ length }) => length > 0).map(meanDirection);
  }
  return fromRows(centres, points.columns);
}
