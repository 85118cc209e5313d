import { embed, evenlySpaced, trainNetwork, type Random } from '#libs/learning';
import { axesOf, axis, vmd, type Signal } from '#libs/signal';
import { dot } from '../../libs/recipes/src/fused/features/channels.js';
import {
  FEATURE_GROUPS,
  featuresOf,
  packed,
  type FeatureGroup,
} from '../../libs/recipes/src/fused/features/features.js';
import type { Settings } from '../../libs/recipes/src/fused/settings.js';
import { MODE_CNN } from '../../libs/recipes/src/hybrid/network.js';
import { fitScale, interleaved, scaled } from '../../libs/recipes/src/papers/scale.js';

type Describe = (signal: Signal) => Float32Array;

export interface Variant {
  name: string;
  /** Makes the features, and may learn from the background's signals, person by person. */
  describer: (background: Signal[][], random: Random) => Describe | Promise<Describe>;
  settings?: Partial<Settings>;
}

const NETWORK = { capturesPerPerson: 160, epochs: 10 };

const axesOfSignal = (signal: Signal): Float32Array[] =>
  Array.from({ length: axesOf(signal) }, (_, i) => axis(signal, i));

const known = new WeakMap<Signal, Float32Array>();

function allFeatures(signal: Signal): Float32Array {
  const features = known.get(signal) ?? Float32Array.from(featuresOf(signal));
  known.set(signal, features);
  return features;
}

function alongside(extra: (signal: Signal) => ArrayLike<number>): Describe {
  return (signal) => packed([...allFeatures(signal), ...Array.from(extra(signal))]);
}

/** The centre frequency and the energy of each of each axis's six modes. */
function modeFeatures(signal: Signal): number[] {
  return vmd(axesOfSignal(signal))
    .flat()
    .flatMap(({ centreFrequency, values }) => [centreFrequency, Math.log(dot(values, values) + 1e-6)]);
}

/** The 64 features of Zhu's CNN, trained once on the raw axes to name the background's people. */
async function networkFeatures(background: Signal[][], random: Random): Promise<Describe> {
  const rowOf = (signal: Signal): Float32Array => interleaved(axesOfSignal(signal));
  const rows = background.map((signals) => evenlySpaced(signals, NETWORK.capturesPerPerson).map(rowOf));
  const scale = fitScale(rows.flat(), axesOf(background[0][0]));
  const classes = rows.map((person) => person.map((row) => scaled(scale, row)));
  const weights = await trainNetwork(MODE_CNN, { classes, epochs: NETWORK.epochs, random });
  return (signal) => embed(MODE_CNN, weights, scaled(scale, rowOf(signal)));
}

function without(...groups: FeatureGroup[]): Variant['describer'] {
  return ([[example]]) => {
    const columns = FEATURE_GROUPS.flatMap((group) => featuresOf(example, [group]).map(() => group));
    const kept = columns.flatMap((group, i) => (groups.includes(group) ? [] : [i]));
    return (signal) => {
      const features = allFeatures(signal);
      return packed(kept.map((i) => features[i]));
    };
  };
}

export const VARIANTS: Variant[] = [
  { name: 'fused', describer: without() },
  ...FEATURE_GROUPS.map((group) => ({ name: `without ${group}`, describer: without(group) })),
  { name: 'without emphasis', describer: without(), settings: { emphasisPower: 0 } },
  { name: 'without damping drifts', describer: without(), settings: { drifts: 1 } },
  { name: 'without shared prototypes', describer: without(), settings: { sharedPrototypes: 0 } },
  { name: 'with VMD', describer: () => alongside(modeFeatures) },
  { name: 'with a network', describer: async (...lessons) => alongside(await networkFeatures(...lessons)) },
];
