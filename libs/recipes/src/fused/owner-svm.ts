import { compact, fromRows, rowsOf, zeros, type CompactMatrix, type Matrix } from '#libs/kernels';
import { clusterDirections, fitLeastSquaresSvm, innerProduct, sampleGroup, type SampleGroup } from '#libs/learning';
import type { Example, Person } from '../recipe.js';
import type { BackgroundPerson, FusedParameters } from './model.js';
import type { FusedPopulation } from './population.js';
import { preparedOf, project } from './projection.js';
import { similarities, svmInputs } from './scorer.js';

/** Keeps a stored profile under 16 kB. */
const PROTOTYPE_BYTES = 14_000;
const MAX_PROTOTYPES = 16;
const CLUSTERING_ROUNDS = 5;
const COST = 3;
const STRANGER_FOLDS = 12;
const ENOUGH_OF_A_CONVENTION = 10;

/** A projected capture, with its similarities to the shared prototypes. */
export interface Located {
  point: Float32Array;
  toShared: Float32Array;
}

export function locate({ shared }: FusedPopulation, examples: Example[]): Located[] {
  const points = project(shared.projection, preparedOf(examples));
  const toShared = rowsOf(similarities(points, shared.prototypes));
  return rowsOf(points).map((point, i) => ({ point, toShared: toShared[i] }));
}

/** People on the owner's platform if there are enough, so that the model learns the person and not the platform. */
export function strangersTo(owner: Person, { background }: FusedPopulation): BackgroundPerson[] {
  const others = background.people.filter(({ id }) => id !== owner.id);
  const alike = others.filter(({ convention }) => convention === owner.convention);
  return alike.length >= ENOUGH_OF_A_CONVENTION ? alike : others;
}

function stacked(captures: Located[], part: keyof Located, columns: number): Matrix {
  const rows = captures.map((capture) => capture[part]);
  return fromRows(rows, columns);
}

function ownPrototypes(points: Matrix): CompactMatrix {
  const count = Math.min(MAX_PROTOTYPES, Math.floor(PROTOTYPE_BYTES / points.columns));
  return compact(clusterDirections(points, count, CLUSTERING_ROUNDS));
}

/** The lower triangle of the kernel over the owner's prototypes and then the shared ones. */
function basisGram({ shared, background }: FusedPopulation, prototypes: CompactMatrix): Matrix {
  const size = prototypes.rows + shared.prototypes.rows;
  const gram = zeros(size, size);
  const rows = [
    ...rowsOf(similarities(prototypes, prototypes)),
    ...svmInputs(similarities(shared.prototypes, prototypes), background.amongShared),
  ];
  rows.forEach((row, i) => gram.data.set(row.subarray(0, size), i * size));
  return gram;
}

/** One owner's SVM against some strangers. */
export class OwnerSvm {
  readonly parameters: FusedParameters;
  private readonly prototypes: CompactMatrix;
  private readonly gram: Matrix;
  private readonly positives: SampleGroup;
  /** Each stranger's inputs. Stranger i is in fold i modulo the number of folds. */
  private readonly strangers: Float32Array[][];
  private readonly folds: SampleGroup[];

  constructor(
    private readonly population: FusedPopulation,
    own: Located[],
    strangers: BackgroundPerson[],
  ) {
    this.prototypes = ownPrototypes(stacked(own, 'point', population.shared.prototypes.columns));
    this.gram = basisGram(population, this.prototypes);
    const size = this.gram.rows + 1;
    this.positives = sampleGroup(this.inputsOf(own), size);
    this.strangers = strangers.map(({ points, toShared }) =>
      svmInputs(similarities(points, this.prototypes), toShared),
    );
    this.folds = Array.from({ length: Math.min(STRANGER_FOLDS, strangers.length) }, (_, fold) =>
      sampleGroup(this.strangers.filter((_, i) => i % STRANGER_FOLDS === fold).flat(), size),
    );
    this.parameters = { prototypes: this.prototypes, weights: this.weightsWithout() };
  }

  marginsOf(captures: Located[]): number[] {
    return this.inputsOf(captures).map((input) => innerProduct(this.parameters.weights, input));
  }

  /** Each stranger's margins, from weights fitted without them. */
  heldOutStrangers(): number[][] {
    const weights = this.folds.map((fold) => this.weightsWithout(fold));
    return this.strangers.map((inputs, i) => inputs.map((input) => innerProduct(weights[i % weights.length], input)));
  }

  private inputsOf(captures: Located[]): Float32Array[] {
    const { rows, columns } = this.population.shared.prototypes;
    const toOwn = similarities(stacked(captures, 'point', columns), this.prototypes);
    return svmInputs(toOwn, stacked(captures, 'toShared', rows));
  }

  private weightsWithout(heldOut?: SampleGroup): Float32Array {
    const negatives = this.folds.filter((fold) => fold !== heldOut);
    // The owner is outnumbered, and gets half of the correction on a log scale.
    const outnumbered = negatives.reduce((sum, { count }) => sum + count, 0) / Math.max(1, this.positives.count);
    const costs = { positive: COST * Math.max(1, outnumbered) ** 0.5, negative: COST };
    return fitLeastSquaresSvm(this.positives, negatives, this.gram, costs);
  }
}
