import { execFileSync } from 'node:child_process';
import { evaluate, isGenuine } from '#libs/evaluation';
import { acceptedShare, equalErrorRate, mean } from '#libs/learning';
import type { DataSet, Sample } from '#libs/recordings';
import { channelStatistics } from '../../libs/recipes/src/hybrid/modes.js';
import { hybrid } from '../../libs/recipes/src/hybrid/recipe.js';
import { rawChannels } from './accelerometer.js';
import { foldsOf } from './folds.js';
import { accuracyAtOneToFive, announce, markdownTable, percent } from './report.js';

/** One owner's risks, on any scale that rises with doubt. */
interface Risks {
  own: number[];
  foreign: number[];
}

/** Table 4 of Zhu et al.: `hybrid` beside five other classifiers, which come from Python's libraries. */
export async function table4(dataSet: DataSet, python: string): Promise<string> {
  const baselines = outsideBaselines(dataSet, python);
  announce('CNN and SVM');
  const { owners, trials } = await evaluate(dataSet, hybrid);
  const ours = owners.map(({ id }): Risks => {
    const [own, foreign] = [true, false].map((genuine) =>
      trials.filter((trial) => trial.owner === id && isGenuine(trial) === genuine).map(({ risk }) => risk),
    );
    return { own, foreign };
  });
  const rows = Object.entries({ 'CNN and SVM (hybrid)': ours, ...baselines }).map(([name, risks]) => [
    name,
    ...figures(risks).map(percent),
  ]);
  return markdownTable(['Classifier', 'Best accuracy', 'EER', "Mean of owners' EERs"], rows);
}

function outsideBaselines({ people, kind }: DataSet, python: string): Record<string, Risks[]> {
  const describe = (samples: Sample[]): Record<string, number[][]> => {
    const channels = samples.map(({ signal }) => rawChannels(signal));
    return {
      samples: channels.map((values) => [...values]),
      statistics: channels.map((values) => [...channelStatistics(values, kind)]),
    };
  };
  const input = JSON.stringify({
    people: people.map(({ enrol, probe }) => ({ enrol: describe(enrol), probe: describe(probe) })),
    folds: foldsOf([...people.keys()]),
  });
  const output = execFileSync(python, ['bench/papers/baselines.py'], {
    input,
    stdio: ['pipe', 'pipe', 'inherit'],
    maxBuffer: Infinity,
  });
  return JSON.parse(output.toString()) as Record<string, Risks[]>;
}

/** The accuracy is at the one threshold that does best on these trials, which flatters every classifier alike. */
function figures(owners: Risks[]): number[] {
  const [own, foreign] = [owners.flatMap((risks) => risks.own), owners.flatMap((risks) => risks.foreign)];
  const accuracies = own.map((threshold) =>
    accuracyAtOneToFive(acceptedShare(own, threshold), acceptedShare(foreign, threshold)),
  );
  return [
    Math.max(...accuracies),
    equalErrorRate(own, foreign),
    mean(owners.map((risks) => equalErrorRate(risks.own, risks.foreign))),
  ];
}
