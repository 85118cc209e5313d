import { setUp } from '#libs/evaluation';
import { mean, NEGATIVES_PER_POSITIVE, Random, stratifiedSample } from '#libs/learning';
import type { Example, Population } from '#libs/recipes';
import type { DataSet } from '#libs/recordings';
import { denoisedModes } from '../../libs/recipes/src/hybrid/modes.js';
import { hybrid, trainExtractor } from '../../libs/recipes/src/hybrid/recipe.js';
import { extract, type HybridShared } from '../../libs/recipes/src/hybrid/scorer.js';
import type { Background, Stranger } from '../../libs/recipes/src/papers/background.js';
import { rbfGrid, type Task, validationError } from '../../libs/recipes/src/papers/grid-search.js';
import { scaled } from '../../libs/recipes/src/papers/scale.js';
import { splitForValidation } from '../../libs/recipes/src/papers/validation-split.js';
import { announce, markdownTable, percent } from './report.js';

const COSTS = [0.1, 0.6, 2, 10];
const GAMMAS = [0.001, 0.003, 0.01, 0.06, 0.2];

/** Section 4.4 of Zhu et al.: the owners' mean equal error rate on validation data, for each C and γ. No probe is used. */
export async function svmGridTable(dataSet: DataSet): Promise<string> {
  const tasks: Task[] = [];
  for (const { id, enrol, population } of (await setUp(dataSet, hybrid)).owners) {
    announce(`Training the CNN of ${id}`);
    tasks.push(await validationTask(enrol, population as Population<HybridShared, Background>));
  }
  const rows = COSTS.map((cost) => [
    `C = ${cost}`,
    ...rbfGrid([cost], GAMMAS).map((options) => percent(mean(tasks.map((task) => validationError(options, task))))),
  ]);
  return markdownTable(['', ...GAMMAS.map((gamma) => `γ = ${gamma}`)], rows);
}

async function validationTask(
  enrol: Example[],
  { shared, background }: Population<HybridShared, Background>,
): Promise<Task> {
  const random = new Random(1);
  const { training, validation } = splitForValidation(enrol.map(({ prepared }) => scaled(shared.modeScale, prepared)));
  const against = (own: Float32Array[], people: Stranger[]): Float32Array[] =>
    stratifiedSample(
      people.map(({ captures }) => captures),
      NEGATIVES_PER_POSITIVE * own.length,
      random,
    ).map((signal) => scaled(shared.modeScale, denoisedModes(signal)));
  const { extractor, positives, negatives } = await trainExtractor(
    training,
    against(training, background.negatives),
    random,
  );
  const [owner, others] = [validation, against(validation, background.heldOut)].map((inputs) =>
    inputs.map((input) => extract(extractor, input)),
  );
  return { training: { owner: positives, others: negatives }, validation: { owner, others } };
}
