import {
  enrol,
  errorRates,
  type Experiment,
  isGenuine,
  lend,
  type Owner,
  setUp,
  splitByTrust,
  toPerson,
  type Trial,
  tryEveryone,
} from '#libs/evaluation';
import { NEGATIVES_PER_POSITIVE } from '#libs/learning';
import type { Example } from '#libs/recipes';
import type { DataSet } from '#libs/recordings';
import { hybrid, hybridOn } from '../../libs/recipes/src/hybrid/recipe.js';
import { rawChannels } from './accelerometer.js';
import { accuracyAtOneToFive, announce, markdownTable, percent, shareOf } from './report.js';

const THETA = 0.5;
const HEADER = [
  'VMD',
  'Tri-training',
  'P owner',
  'R owner',
  'F owner',
  'P other',
  'R other',
  'F other',
  'Accuracy',
  'EER',
  'Borrower accepted',
  'Own kept',
  'Borrowed kept',
];

/** Table 3 of Zhu et al. Public data has no wrong labels, so each owner lends the phone for a fifth of the untrusted captures. */
export async function table3(dataSet: DataSet): Promise<string> {
  const rows: string[][] = [];
  for (const [vmd, recipe] of Object.entries({ no: hybridOn(rawChannels), yes: hybrid })) {
    const experiment = await setUp(dataSet, recipe);
    for (const triTraining of ['no', 'yes']) {
      announce(`VMD: ${vmd}, tri-training: ${triTraining}`);
      const outcomes: Outcome[] = [];
      for (const owner of experiment.owners)
        outcomes.push(await lendAndTrain(experiment, owner, triTraining === 'yes'));
      rows.push([vmd, triTraining, ...figures(outcomes).map(percent)]);
    }
  }
  return markdownTable(HEADER, rows);
}

interface Outcome {
  trials: Trial[];
  borrower: string;
  labels: { borrowed: boolean; kept: boolean }[];
}

/** As in the paper, and unlike the services, everything that is kept is trained on. */
async function lendAndTrain(experiment: Experiment, owner: Owner, triTraining: boolean): Promise<Outcome> {
  const { recipe, context } = experiment;
  const [borrower] = owner.strangers;
  const { trusted, untrusted } = splitByTrust(owner.enrol);
  const lent = lend(untrusted, borrower.enrol);
  const kept = triTraining
    ? recipe.refactorLabels(owner.population, toPerson(owner.id, trusted), lent, context)
    : lent.map(() => true);
  const examples: Example[] = [...trusted, ...lent.filter((_, i) => kept[i])].sort((a, b) => a.sitting - b.sitting);
  return {
    trials: tryEveryone(experiment, await enrol(experiment, owner, examples)),
    borrower: borrower.id,
    labels: lent.map((capture, i) => ({ borrowed: capture !== untrusted[i], kept: kept[i] })),
  };
}

function figures(outcomes: Outcome[]): number[] {
  const accepted = (some: Trial[]): number => shareOf(some, ({ risk }) => risk < THETA);
  const trials = outcomes.flatMap((outcome) => outcome.trials);
  const [owners, strangers] = [true, false].map((genuine) =>
    accepted(trials.filter((trial) => isGenuine(trial) === genuine)),
  );
  const labels = outcomes.flatMap((outcome) => outcome.labels);
  return [
    ...precisionRecallF1(owners, NEGATIVES_PER_POSITIVE * strangers),
    ...precisionRecallF1(1 - strangers, (1 - owners) / NEGATIVES_PER_POSITIVE),
    accuracyAtOneToFive(owners, strangers),
    errorRates(trials).equalErrorRate,
    accepted(outcomes.flatMap((outcome) => outcome.trials.filter(({ person }) => person === outcome.borrower))),
    ...[false, true].map((whose) =>
      shareOf(
        labels.filter(({ borrowed }) => borrowed === whose),
        ({ kept }) => kept,
      ),
    ),
  ];
}

/** `wronglyClaimed` counts the other class's captures, per capture of this class. */
function precisionRecallF1(recall: number, wronglyClaimed: number): number[] {
  const precision = recall / (recall + wronglyClaimed);
  return [precision, recall, (2 * precision * recall) / (precision + recall)];
}
