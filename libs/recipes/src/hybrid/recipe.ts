import {
  decisionValues,
  embed,
  fitSvm,
  NEGATIVES_PER_POSITIVE,
  Random,
  stratifiedSample,
  type SvmOptions,
  trainNetwork,
} from '#libs/learning';
import { SAMPLES, type Signal, withAxes } from '#libs/signal';
import { ownersCaptures } from '../label-refactoring.js';
import { assignRoles, type Background, sampleBackground, strangersTo } from '../papers/background.js';
import { fitScale, scaled } from '../papers/scale.js';
import { calibratedWithin, type ExpectedMargins } from '../papers/thresholds.js';
import { splitForValidation } from '../papers/validation-split.js';
import type { Example, Person, Recipe } from '../recipe.js';
import { channelStatistics, denoisedModes } from './modes.js';
import { MODE_CNN } from './network.js';
import { extract, type Extractor, type HybridParameters, hybridScorer, type HybridShared } from './scorer.js';

/** C and γ as Zhu et al. found them. */
export const HYBRID_SVM: SvmOptions = { kernel: { type: 'rbf', gamma: 0.06 }, cost: 0.6 };

/** A CNN sees about this many inputs whatever the profile's size, so that training has a flat cost. */
const INPUTS_SEEN = 9000;
const MAX_EPOCHS = 30;

/** The margin at Zhu's threshold θ of 0.5. */
const BOUNDARY = 0;

/**
 * The network puts a stranger at a margin of about −1 or, like the owner, of about 1. So a few held-out people would set
 * a threshold either at the boundary or among the owner's own captures, as luck had it.
 */
const EXPECTED: ExpectedMargins = { margins: { lenient: 0.8, balanced: 0.9, strict: 1.1 }, people: 12 };

export type Hybrid = Recipe<HybridShared, Background, HybridParameters>;

/** Zhu's system on the interleaved channels that `prepare` makes of the accelerometer. */
export function hybridOn(prepare: (signal: Signal) => Float32Array): Hybrid {
  return {
    ...hybridScorer,
    prepare,

    fitPopulation(people, { seed }) {
      // A signal is a fifth of the size of its modes, and quick to decompose again.
      const background = sampleBackground(assignRoles(people, new Random(seed)), ({ signal }) =>
        withAxes(signal, 3).slice(),
      );
      const modes = people.flatMap(({ examples }) => examples.map(({ prepared }) => prepared));
      return Promise.resolve({ shared: { modeScale: fitScale(modes, modes[0].length / SAMPLES) }, background });
    },

    async fitProfile({ shared: { modeScale }, background }, owner, { seed }) {
      const random = new Random(seed);
      const inputOf = (signal: Signal): Float32Array => scaled(modeScale, prepare(signal));
      const { training, validation } = splitForValidation(
        owner.examples.map(({ prepared }) => scaled(modeScale, prepared)),
      );
      const others = negativeSignals(background, owner, training.length, random).map(inputOf);
      const { extractor, positives, negatives } = await trainExtractor(training, others, random);

      // The owner's newest captures first measure a model that has not seen them, and then join it.
      const newest = validation.map((input) => extract(extractor, input));
      const ownMargins = decisionValues(fitSvm(positives, negatives, HYBRID_SVM), newest);
      const svm = fitSvm([...positives, ...newest], negatives, HYBRID_SVM);
      const strangers = strangersTo(owner, background.heldOut).map((signals) =>
        decisionValues(
          svm,
          signals.map((signal) => extract(extractor, inputOf(signal))),
        ),
      );
      return calibratedWithin(BOUNDARY, { ...extractor, svm }, { owner: ownMargins, strangers }, EXPECTED);
    },

    refactorLabels({ background }, owner, untrusted, { kind, seed }) {
      const describe = ({ prepared }: Pick<Example, 'prepared'>): Float32Array => channelStatistics(prepared, kind);
      const others = negativeSignals(background, owner, owner.examples.length, new Random(seed));
      return ownersCaptures(
        {
          trusted: owner.examples.map(describe),
          untrusted: untrusted.map(describe),
          others: [others.map((signal) => describe({ prepared: prepare(signal) }))],
        },
        seed,
      );
    },
  };
}

export const hybrid = hybridOn(denoisedModes);

function negativeSignals(background: Background, owner: Person, positives: number, random: Random): Signal[] {
  return stratifiedSample(strangersTo(owner, background.negatives), NEGATIVES_PER_POSITIVE * positives, random);
}

/** Trains one owner's CNN, and gives with it the features of the inputs that it learnt from. */
export async function trainExtractor(
  own: Float32Array[],
  others: Float32Array[],
  random: Random,
): Promise<{ extractor: Extractor; positives: Float32Array[]; negatives: Float32Array[] }> {
  const epochs = Math.max(1, Math.min(MAX_EPOCHS, Math.round(INPUTS_SEEN / (own.length + others.length))));
  const weights = await trainNetwork(MODE_CNN, { classes: [others, own], epochs, random });
  const embeddings = [own, others].map((inputs) => inputs.map((input) => embed(MODE_CNN, weights, input)));
  const featureScale = fitScale(embeddings.flat());
  const [positives, negatives] = embeddings.map((rows) => rows.map((row) => scaled(featureScale, row)));
  return { extractor: { weights, featureScale }, positives, negatives };
}
