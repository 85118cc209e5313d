import { Argument, InvalidArgumentError, program } from 'commander';
import { evenlySpaced } from '#libs/learning';
import { type DataSet, readDataSet } from '#libs/recordings';
import { augmentationTables } from './benegui-tables.js';
import { choiceOfK } from './zhu-choice-of-k.js';
import { svmGridTable } from './zhu-grid-search.js';
import { table3 } from './zhu-table-3.js';
import { table4 } from './zhu-table-4.js';

interface Options {
  probes: number;
  epochs: number;
  python: string;
}

const EXPERIMENTS: Record<string, (dataSet: DataSet, options: Options) => Promise<string>> = {
  'zhu-choice-of-k': choiceOfK,
  'zhu-grid-search': svmGridTable,
  'zhu-table-3': table3,
  'zhu-table-4': (dataSet, { python }) => table4(dataSet, python),
  'benegui-tables': (dataSet, { epochs }) => augmentationTables(dataSet, epochs),
};

function count(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number above zero.');
  return Number(text);
}

await program
  .name('npm run papers --')
  .description("repeat one of the papers' experiments on a data set laid out for `motionauth evaluate`")
  .addArgument(new Argument('<experiment>').choices(Object.keys(EXPERIMENTS)))
  .argument('<data-set>')
  .option('--probes <n>', 'evenly spaced probe captures to keep of each person', count, 100)
  .option('--epochs <n>', "for Benegui's networks; the paper has 50", count, 10)
  .option('--python <command>', 'one that has bench/papers/requirements.txt installed', 'python3')
  .action(async (experiment: string, folder: string, options: Options) => {
    const dataSet = readDataSet(folder);
    for (const person of dataSet.people) person.probe = evenlySpaced(person.probe, options.probes);
    console.log(await EXPERIMENTS[experiment](dataSet, options));
  })
  .parseAsync();
