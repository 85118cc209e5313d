import { mean } from '#libs/learning';
import type { DataSet } from '#libs/recordings';
import type { Augmentation } from '#libs/signal';
import { startBackend } from '../../libs/learning/src/networks/backend.js';
import { FewShotTasks, mostAccurate, type Result } from './benegui-protocol.js';
import { announce, markdownTable, percent } from './report.js';

const DEVIATIONS = [0.0125, 0.025, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5];
const FACTORS = [0.8, 0.9, 0.95, 0.975, 0.9875, 1.0125, 1.025, 1.05, 1.1, 1.2];

/** Each method with the parameters that the paper tries. */
const CANDIDATES: Augmentation[][] = [
  DEVIATIONS.map((deviation) => ({ method: 'noise', deviation })),
  FACTORS.map((factor) => ({ method: 'temporal-scaling', factor })),
  FACTORS.map((factor) => ({ method: 'intensity-scaling', factor })),
  [{ method: 'left-to-right-warp' }],
  [{ method: 'right-to-left-warp' }],
];

const HEADER = [
  'Augmentation',
  'Ratio',
  ...['CNN', 'ConvLSTM'].flatMap((name) => [`${name}: SVM`, 'Accuracy', 'FAR / FRR', 'Gain']),
];

/** Tables 1 and 2 of Benegui and Ionescu. Parameters are chosen with the CNN and reused for the ConvLSTM, as there. */
export async function augmentationTables(dataSet: DataSet, epochs: number): Promise<string> {
  const cnn = await FewShotTasks.train(dataSet, { network: 'cnn', epochs });
  const networks = [cnn, await FewShotTasks.train(dataSet, { network: 'conv-lstm', epochs })];
  const plain = networks.map((tasks) => tasks.measure([], 0));
  const row = (name: string, methods: Augmentation[], ratio: number): string[] => [
    name,
    String(ratio),
    ...networks.flatMap((tasks, i) => cells(tasks.measure(methods, ratio), plain[i])),
  ];

  const [alone, combined]: string[][][] = [[row('none', [], 0)], []];
  for (const ratio of [1, 0.5]) {
    const best = CANDIDATES.map((candidates) => {
      announce(`${candidates[0].method} at ratio ${ratio}`);
      return mostAccurate(candidates.map((candidate) => ({ candidate, ...cnn.measure([candidate], ratio) }))).candidate;
    });
    alone.push(...best.map((method) => row(Object.values(method).join(' '), [method], ratio)));
    combined.push(row('all five', best, ratio), row('noise and temporal scaling', best.slice(0, 2), ratio));
  }
  const note = `Trained for ${epochs} epochs on TensorFlow.js's ${await startBackend()} backend.`;
  return [note, 'Table 1', markdownTable(HEADER, alone), 'Table 2', markdownTable(HEADER, combined)].join('\n\n');
}

function cells({ svm, accuracies, falseAcceptRate, falseRejectRate }: Result, plain: Result): string[] {
  const gains = accuracies.map((accuracy, i) => accuracy - plain.accuracies[i]);
  const standardError = Math.sqrt(mean(gains.map((gain) => (gain - mean(gains)) ** 2)) / (gains.length - 1));
  return [
    `${svm.kernel.type} ${svm.cost}`,
    percent(mean(accuracies)),
    `${percent(falseAcceptRate)} / ${percent(falseRejectRate)}`,
    `${percent(mean(gains))} ± ${percent(standardError)}`,
  ];
}
