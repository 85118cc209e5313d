import {
  decisionValues,
  evenlySpaced,
  fitSvm,
  NEGATIVES_PER_POSITIVE,
  Random,
  stratifiedSample,
  type Svm,
  type SvmOptions,
} from '#libs/learning';
import { augment, type Augmentation, type Signal } from '#libs/signal';
import { ownersCaptures } from '../label-refactoring.js';
import { assignRoles, type Background, sampleBackground, type Stranger, strangersTo } from '../papers/background.js';
import { calibratedWithin } from '../papers/thresholds.js';
import { splitForValidation } from '../papers/validation-split.js';
import type { Example, Recipe } from '../recipe.js';
import { balancingMargin } from './bias.js';
import { type NetworkOptions, trainPopulationNetwork } from './population-network.js';
import { embedding, fewShotScorer, type FewShotShared } from './scorer.js';
import { chooseSvm } from './svm-choice.js';

export interface FewShotOptions extends NetworkOptions {
  /** A share of each SVM's captures is copied, and each copy goes through all the methods. */
  augmentation?: { methods: Augmentation[]; ratio: 1 | 0.5 };
}

/** Its captures are embeddings. */
export interface FewShotBackground extends Background {
  /** An augmented copy of each of the negatives' captures, if the recipe augments. */
  copies: Stranger[];
  svm: SvmOptions;
}

export type FewShot = Recipe<FewShotShared, FewShotBackground, Svm>;

export function fewShotWith({ augmentation, ...networkOptions }: FewShotOptions): FewShot {
  const copyOf = (shared: FewShotShared, signal: Signal, random: Random): Float32Array =>
    embedding(shared, augment(signal, augmentation?.methods ?? [], random));
  const copied = <T>(items: T[]): T[] => evenlySpaced(items, Math.floor((augmentation?.ratio ?? 0) * items.length));

  return {
    ...fewShotScorer,

    async fitPopulation(people, { seed }) {
      const random = new Random(seed);
      const roles = assignRoles(people, random);
      const signals = roles.negatives.map(({ examples }) => examples.map(({ signal }) => signal));
      const shared = await trainPopulationNetwork(signals, networkOptions, random);
      const background = sampleBackground(roles, ({ signal }) => embedding(shared, signal));
      const copies = augmentation
        ? sampleBackground(roles, ({ signal }) => copyOf(shared, signal, random)).negatives
        : [];
      return { shared, background: { ...background, copies, svm: chooseSvm(background, random) } };
    },

    fitProfile({ shared, background }, owner, { seed }) {
      const random = new Random(seed);
      const count = NEGATIVES_PER_POSITIVE * owner.examples.length;
      // The same seed draws the same captures from the negatives and from their copies.
      const [originals, copies] = [background.negatives, background.copies].map((people) =>
        stratifiedSample(strangersTo(owner, people), count, new Random(seed)),
      );
      const own = owner.examples.map(({ signal }) => ({ signal, features: embedding(shared, signal) }));
      const fit = (some: typeof own): Svm => {
        const ownCopies = copied(some).map(({ signal }) => copyOf(shared, signal, random));
        return fitSvm(
          [...some.map(({ features }) => features), ...ownCopies],
          [...originals, ...copied(copies)],
          background.svm,
        );
      };

      const { training, validation } = splitForValidation(own);
      const ownMargins = decisionValues(
        fit(training),
        validation.map(({ features }) => features),
      );
      const svm = fit(own);
      const strangers = strangersTo(owner, background.heldOut).map((captures) => decisionValues(svm, captures));
      // The adjusted bias moves the boundary and not the risk, so that risks stay comparable between owners.
      const boundary = balancingMargin(ownMargins, strangers.flat());
      return Promise.resolve(calibratedWithin(boundary, svm, { owner: ownMargins, strangers }));
    },

    refactorLabels({ shared, background }, owner, untrusted, { seed }) {
      const describe = ({ signal }: Example): Float32Array => embedding(shared, signal);
      const others = strangersTo(owner, background.negatives);
      return ownersCaptures(
        { trusted: owner.examples.map(describe), untrusted: untrusted.map(describe), others },
        seed,
      );
    },
  };
}

export const fewShot = fewShotWith({ network: 'cnn', epochs: 10 });
