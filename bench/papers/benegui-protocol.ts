import { decisionValues, evenlySpaced, fitSvm, mean, Random, stratifiedSample, type SvmOptions } from '#libs/learning';
import type { DataSet, Participant } from '#libs/recordings';
import { augment, type Augmentation, type Signal } from '#libs/signal';
import { balancingMargin } from '../../libs/recipes/src/few-shot/bias.js';
import { type NetworkOptions, trainPopulationNetwork } from '../../libs/recipes/src/few-shot/population-network.js';
import { embedding, type FewShotShared } from '../../libs/recipes/src/few-shot/scorer.js';
import { SHOTS, svmGrid } from '../../libs/recipes/src/few-shot/svm-choice.js';
import type { Sides } from '../../libs/recipes/src/papers/grid-search.js';
import { foldsOf } from './folds.js';
import { announce, shareOf } from './report.js';

/** The paper's number of negatives to train on, and of the owner's and of strangers' captures to test on. */
const CAPTURES = 100;

export interface Result {
  svm: SvmOptions;
  /** One for each owner. */
  accuracies: number[];
  falseAcceptRate: number;
  falseRejectRate: number;
}

interface User {
  enrolment: Signal[];
  training: Sides;
  test: Sides;
}

interface Fold {
  shared: FewShotShared;
  negatives: Signal[];
  grid: SvmOptions[];
  users: User[];
}

/** Section 4.1 of Benegui and Ionescu, in both folds. Each network is trained once and serves every augmentation. */
export class FewShotTasks {
  private readonly copies = new Map<string, Sides[]>();

  private constructor(private readonly folds: Fold[]) {}

  static async train({ people }: DataSet, options: NetworkOptions): Promise<FewShotTasks> {
    const folds: Fold[] = [];
    for (const { background, tested } of foldsOf(people)) {
      announce(`Training the ${options.network} of fold ${folds.length + 1}`);
      folds.push(await trainFold(background, tested, options));
    }
    return new FewShotTasks(folds);
  }

  /** With the best kernel and C. As in the paper, that choice and each owner's bias are made on the test captures. */
  measure(methods: Augmentation[], ratio: number): Result {
    const copies = ratio > 0 ? this.copiesFor(methods) : undefined;
    const tasks = this.folds.flatMap(({ users, grid }) => users.map((user) => ({ ...user, grid })));
    const results = this.folds[0].grid.map((svm, setting): Result => {
      const rates = tasks.map(({ training, test, grid }, i) => {
        const [owner, others] = (['owner', 'others'] as const).map((side) => [
          ...training[side],
          ...evenlySpaced(copies?.[i][side] ?? [], Math.floor(ratio * training[side].length)),
        ]);
        return balancedRates({ owner, others }, test, grid[setting]);
      });
      return {
        svm,
        accuracies: rates.map(({ accepted, refused }) => 1 - (accepted + refused) / 2),
        falseAcceptRate: mean(rates.map(({ accepted }) => accepted)),
        falseRejectRate: mean(rates.map(({ refused }) => refused)),
      };
    });
    return mostAccurate(results);
  }

  private copiesFor(methods: Augmentation[]): Sides[] {
    const key = JSON.stringify(methods);
    const random = new Random(1);
    const copies =
      this.copies.get(key) ??
      this.folds.flatMap(({ shared, negatives, users }) => {
        const copy = (signal: Signal): Float32Array => embedding(shared, augment(signal, methods, random));
        const others = negatives.map(copy);
        return users.map(({ enrolment }) => ({ owner: enrolment.map(copy), others }));
      });
    this.copies.set(key, copies);
    return copies;
  }
}

export function mostAccurate<T extends Result>(results: T[]): T {
  return results.reduce((best, result) => (mean(result.accuracies) > mean(best.accuracies) ? result : best));
}

async function trainFold(background: Participant[], tested: Participant[], options: NetworkOptions): Promise<Fold> {
  const random = new Random(1);
  const known = background.map(({ enrol, probe }) => [...enrol, ...probe].map(({ signal }) => signal));
  const shared = await trainPopulationNetwork(known, options, random);
  const embed = (signal: Signal): Float32Array => embedding(shared, signal);
  const negatives = stratifiedSample(known, CAPTURES, random);
  const others = negatives.map(embed);
  const probes = tested.map(({ probe }) => evenlySpaced(probe, CAPTURES).map(({ signal }) => embed(signal)));
  const users = tested.map(({ enrol }, i): User => {
    const enrolment = evenlySpaced(enrol, SHOTS).map(({ signal }) => signal);
    const test = { owner: probes[i], others: stratifiedSample(probes.toSpliced(i, 1), CAPTURES, random) };
    return { enrolment, training: { owner: enrolment.map(embed), others }, test };
  });
  return { shared, negatives, grid: svmGrid(others, [1]), users };
}

function balancedRates(training: Sides, test: Sides, options: SvmOptions): { accepted: number; refused: number } {
  const svm = fitSvm(training.owner, training.others, options);
  const [own, foreign] = [decisionValues(svm, test.owner), decisionValues(svm, test.others)];
  const boundary = balancingMargin(own, foreign);
  return {
    accepted: shareOf(foreign, (margin) => margin > boundary),
    refused: shareOf(own, (margin) => margin <= boundary),
  };
}
