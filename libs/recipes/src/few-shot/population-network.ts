import { evenlySpaced, type Random, trainNetwork } from '#libs/learning';
import type { Signal } from '#libs/signal';
import { fitScale, scaled } from '../papers/scale.js';
import { IMAGE_ROWS, signalImage } from './image.js';
import { type NetworkName, NETWORKS } from './networks.js';
import type { FewShotShared } from './scorer.js';

/** As in the paper. */
const CAPTURES_PER_PERSON = 160;

export interface NetworkOptions {
  network: NetworkName;
  epochs: number;
}

/** Trains the network to name the person, one class for each list of signals. */
export async function trainPopulationNetwork(
  people: readonly (readonly Signal[])[],
  { network, epochs }: NetworkOptions,
  random: Random,
): Promise<FewShotShared> {
  const images = people.map((signals) => evenlySpaced(signals, CAPTURES_PER_PERSON).map(signalImage));
  const imageScale = fitScale(images.flat(), IMAGE_ROWS.length);
  for (const image of images.flat()) image.set(scaled(imageScale, image));
  return { network, imageScale, weights: await trainNetwork(NETWORKS[network], { classes: images, epochs, random }) };
}
