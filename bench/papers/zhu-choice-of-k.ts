import {
  decisionValues,
  equalErrorRate,
  evenlySpaced,
  fitSvm,
  mean,
  NEGATIVES_PER_POSITIVE,
  Random,
  stratifiedSample,
} from '#libs/learning';
import type { DataSet, Sample } from '#libs/recordings';
import { permutationEntropy, vmd, waveletPackets } from '#libs/signal';
import { channelStatistics } from '../../libs/recipes/src/hybrid/modes.js';
import { fitScale, interleaved, scaled } from '../../libs/recipes/src/papers/scale.js';
import { accelerometerAxes } from './accelerometer.js';
import { foldsOf } from './folds.js';
import { announce, markdownTable, percent } from './report.js';

type Decomposition = (values: Float32Array) => Float32Array[];

/** Zhu et al. call a component valid below this permutation entropy, but do not give the entropy's order. */
const NOISE_ENTROPY = 0.6;
const ORDERS = [3, 5];
const ENROLMENT = 100;

const DECOMPOSITIONS: [string, Decomposition][] = [
  ['none', (values) => [values]],
  ...[3, 4, 5, 6, 7].map((count): [string, Decomposition] => [
    `VMD, K = ${count}`,
    (values) => vmd([values], count)[0].map((mode) => mode.values),
  ]),
  ...[2, 3].map((levels): [string, Decomposition] => [
    `wavelet packets, level ${levels}`,
    (values) => waveletPackets(values, levels),
  ]),
];

/** Section 4.3 of Zhu et al., over many signals instead of one, and with what each decomposition does to the error. */
export function choiceOfK(dataSet: DataSet): Promise<string> {
  const axes = dataSet.people
    .flatMap(({ enrol }) => evenlySpaced(enrol, 50))
    .flatMap(({ signal }) => accelerometerAxes(signal));
  const rows = DECOMPOSITIONS.map(([name, decompose]) => {
    announce(name);
    const components = axes.map(decompose);
    const cells = ORDERS.flatMap((order) => {
      const entropies = components.map((parts) => parts.map((part) => permutationEntropy(part, order)));
      const valid = entropies.map((ofAxis) => ofAxis.filter((entropy) => entropy < NOISE_ENTROPY).length);
      return [mean(valid).toFixed(1), mean(entropies.map((ofAxis) => ofAxis[ofAxis.length - 1])).toFixed(2)];
    });
    return [name, ...cells, percent(statisticsSvmError(dataSet, decompose))];
  });
  const header = ORDERS.flatMap((order) => [`Valid, order ${order}`, 'Entropy of the last']);
  return Promise.resolve(markdownTable(['Decomposition', ...header, 'EER'], rows));
}

/** The equal error rate of an RBF SVM on the nine statistics of every component. */
function statisticsSvmError({ people, kind }: DataSet, decompose: Decomposition): number {
  const describe = ({ signal }: Sample): Float32Array =>
    channelStatistics(interleaved(accelerometerAxes(signal).flatMap(decompose)), kind);
  const described = people.map(({ enrol, probe }) => ({
    enrol: evenlySpaced(enrol, ENROLMENT).map(describe),
    probe: probe.map(describe),
  }));

  const [own, foreign]: number[][] = [[], []];
  for (const { background, tested } of foldsOf(described)) {
    const others = background.map(({ enrol, probe }) => [...enrol, ...probe]);
    const scale = fitScale(others.flat());
    const standard = (rows: Float32Array[]): Float32Array[] => rows.map((row) => scaled(scale, row));
    for (const owner of tested) {
      const negatives = stratifiedSample(others, NEGATIVES_PER_POSITIVE * owner.enrol.length, new Random(1));
      const kernel = { type: 'rbf', gamma: 1 / scale.mean.length } as const;
      const svm = fitSvm(standard(owner.enrol), standard(negatives), { kernel, cost: 1 });
      for (const person of tested) {
        (person === owner ? own : foreign).push(
          ...decisionValues(svm, standard(person.probe)).map((margin) => -margin),
        );
      }
    }
  }
  return equalErrorRate(own, foreign);
}
