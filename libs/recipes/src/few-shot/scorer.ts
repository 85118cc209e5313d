import { decisionValues, embed, fusedRisk, type Svm, type Weights } from '#libs/learning';
import type { Signal } from '#libs/signal';
import { type Scale, scaled } from '../papers/scale.js';
import type { Scorer } from '../recipe.js';
import { signalImage } from './image.js';
import { type NetworkName, NETWORKS } from './networks.js';

/** The population's network. */
export interface FewShotShared {
  network: NetworkName;
  weights: Weights;
  imageScale: Scale;
}

export function embedding({ network, weights, imageScale }: FewShotShared, signal: Signal): Float32Array {
  return embed(NETWORKS[network], weights, scaled(imageScale, signalImage(signal)));
}

/** An evaluation scores each capture against every owner, and the embedding is nearly all of the work. */
const lastEmbedding = new WeakMap<Signal, { shared: FewShotShared; features: Float32Array }>();

function rememberedEmbedding(shared: FewShotShared, signal: Signal): Float32Array {
  const last = lastEmbedding.get(signal);
  if (last?.shared === shared) return last.features;
  const features = embedding(shared, signal);
  lastEmbedding.set(signal, { shared, features });
  return features;
}

export const fewShotScorer: Scorer<FewShotShared, Svm> = {
  name: 'few-shot',
  version: 1,
  // The image only repeats the axes, so the signal is what travels.
  prepare: (signal) => signal.slice(),
  score: (shared, svm, signals) =>
    fusedRisk(
      decisionValues(
        svm,
        signals.map((signal) => rememberedEmbedding(shared, signal)),
      ),
    ),
};
