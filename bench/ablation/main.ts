// What each stage of `fused` earns: the protocol's EER with one stage taken out, or one added.
import { Command } from 'commander';
import { equalErrorRate, Random } from '#libs/learning';
import { readDataSet, type DataSet, type Sample } from '#libs/recordings';
import { fitPopulation } from '../../libs/recipes/src/fused/population.js';
import { locate, OwnerSvm } from '../../libs/recipes/src/fused/owner-svm.js';
import { SETTINGS } from '../../libs/recipes/src/fused/settings.js';
import type { Example, Person } from '#libs/recipes';
import { CONDITIONS } from './conditions.js';
import { VARIANTS, type Variant } from './variants.js';

const SEED = 1;

/** The protocol of `motionauth evaluate`, without thresholds and with each probe projected once for all owners. */
async function errorOf({ people, kind }: DataSet, { describer, settings }: Variant): Promise<number> {
  const [genuine, foreign]: number[][][] = [[], []];
  for (const fold of [0, 1]) {
    const background = people
      .filter((_, i) => i % 2 === fold)
      .map(({ id, enrol, probe }) => ({ id, samples: [...enrol, ...probe] }));
    const tested = people.filter((_, i) => i % 2 !== fold);
    const describe = await describer(
      background.map(({ samples }) => samples.map(({ signal }) => signal)),
      new Random(SEED),
    );
    const examples = (samples: Sample[]): Example[] =>
      samples.map((sample) => ({ ...sample, prepared: describe(sample.signal) }));
    const persons = background.map(({ id, samples }): Person => ({
      id,
      convention: 'android',
      examples: examples(samples),
    }));
    const population = fitPopulation(persons, { kind, seed: SEED }, { ...SETTINGS, ...settings });
    const probes = tested.map(({ probe }) => locate(population, examples(probe)));
    tested.forEach(({ enrol }, owner) => {
      const svm = new OwnerSvm(population, locate(population, examples(enrol)), population.background.people);
      probes.forEach((captures, i) =>
        (i === owner ? genuine : foreign).push(svm.marginsOf(captures).map((margin) => -margin)),
      );
    });
  }
  return equalErrorRate(genuine.flat(), foreign.flat());
}

function read(argument: string): DataSet {
  const [, folder, condition] = /^(.*?)(?:\+(turned|25hz))?$/.exec(argument) as unknown as [
    string,
    string,
    (keyof typeof CONDITIONS)?,
  ];
  const dataSet = readDataSet(folder);
  return condition ? { ...CONDITIONS[condition](dataSet), name: `${dataSet.name}+${condition}` } : dataSet;
}

await new Command('npm run ablation --')
  .argument('<sets...>', 'data set folders; add +turned or +25hz to a folder to alter its captures')
  .option('--only <pattern>', 'run the variants whose name matches', '')
  .action(async (sets: string[], { only }: { only: string }) => {
    for (const argument of sets) {
      const dataSet = read(argument);
      for (const variant of VARIANTS.filter(({ name }) => new RegExp(only).test(name))) {
        console.log([dataSet.name, variant.name, (100 * (await errorOf(dataSet, variant))).toFixed(2)].join('\t'));
      }
    }
  })
  .parseAsync();
