import { dotRows, fromRows, rowOf, rowsOf, type Matrix } from '#libs/kernels';
import { clusterDirections, largest, meanDirection } from '#libs/learning';

export const PEOPLE_PER_PROTOTYPE = 5;
const CAPTURES_PER_PERSON = 3;
const CLUSTERING_ROUNDS = 2;

/**
 * Prototypes that cover the population and may leave the server: each is an equal mix of the five people who come
 * nearest to one cluster. Fewer than five people have none.
 */
export function mixedPrototypes(people: Matrix[], count: number): Matrix {
  const everyone = fromRows(people.flatMap(rowsOf));
  if (people.length < PEOPLE_PER_PROTOTYPE || count === 0) return fromRows([], everyone.columns);

  const clusters = clusterDirections(everyone, count, CLUSTERING_ROUNDS);
  const cosines = people.map((points) => dotRows(clusters, points));
  const prototypes = rowsOf(clusters).map((_, cluster) => {
    const rows = cosines.map((matrix) => rowOf(matrix, cluster));
    const nearest = rows.map((row) => largest(row, CAPTURES_PER_PERSON));
    const nearness = nearest.map((captures, person) => rows[person][captures[captures.length - 1]]);
    const shares = largest(nearness, PEOPLE_PER_PROTOTYPE).map((person) =>
      meanDirection(nearest[person].map((capture) => rowOf(people[person], capture))),
    );
    return meanDirection(shares);
  });
  return fromRows(prototypes, everyone.columns);
}
