import {
  columnMoments,
  evenlySpaced,
  NEGATIVES_PER_POSITIVE,
  type Random,
  stratifiedSample,
  type SvmOptions,
} from '#libs/learning';
import type { Background } from '../papers/background.js';
import { gridSearch, rbfGrid, type Task } from '../papers/grid-search.js';

/** The paper's enrolment size and its values of C. */
export const SHOTS = 20;
const COSTS = [1, 10, 100];
const MAX_TASKS = 12;
const VALIDATION_STRANGERS = 200;

/** Both kernels at each C. γ is tried around the inverse of the embeddings' total variance. */
export function svmGrid(embeddings: readonly Float32Array[], gammaFactors = [1, 0.25, 4]): SvmOptions[] {
  const spread = columnMoments(embeddings).variance.reduce((sum, value) => sum + value) || 1;
  const linear = COSTS.map((cost): SvmOptions => ({ kernel: { type: 'linear' }, cost }));
  return [
    ...rbfGrid(
      COSTS,
      gammaFactors.map((factor) => factor / spread),
    ),
    ...linear,
  ];
}

/** Each held-out person enrols from their older captures, and is judged on the newer against the others held out. */
export function chooseSvm({ negatives, heldOut }: Background, random: Random): SvmOptions {
  const known = negatives.map(({ captures }) => captures);
  const tasks = evenlySpaced(heldOut, MAX_TASKS).map((person): Task => {
    const half = Math.ceil(person.captures.length / 2);
    const owner = evenlySpaced(person.captures.slice(0, half), SHOTS);
    const strangers = heldOut.filter((other) => other !== person).map(({ captures }) => captures);
    return {
      training: { owner, others: stratifiedSample(known, NEGATIVES_PER_POSITIVE * owner.length, random) },
      validation: {
        owner: person.captures.slice(half),
        others: stratifiedSample(strangers, VALIDATION_STRANGERS, random),
      },
    };
  });
  return gridSearch(svmGrid(known.flat()), tasks);
}
