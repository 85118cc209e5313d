import type { CompactMatrix, Matrix } from '#libs/kernels';
import type { Convention } from '#libs/signal';

/** Turns features into a unit vector in which one person's sittings lie close together. */
export interface Projection {
  centre: Float32Array;
  /** One over each feature's spread in the population. */
  scale: Float32Array;
  /** Higher for features that hold steady from one sitting to the next. */
  emphasis: Float32Array;
  /** The directions in which sittings still differ, each scaled by the root of the share to remove along it. */
  drifts: CompactMatrix;
  /** The same matrix by columns, so that both products run along rows. */
  driftsByFeature: CompactMatrix;
}

export interface FusedShared {
  projection: Projection;
  /** Each mixes five people equally. */
  prototypes: CompactMatrix;
}

export interface BackgroundPerson {
  id: string;
  convention: Convention;
  /** Projected captures, oldest first. */
  points: CompactMatrix;
  sittings: number[];
  /** Their similarities to the shared prototypes, which every profile's training needs. */
  toShared: Matrix;
}

export interface FusedBackground {
  people: BackgroundPerson[];
  /** The shared prototypes' similarities to each other. */
  amongShared: Matrix;
}

export interface FusedParameters {
  /** Made of the owner's captures alone. */
  prototypes: CompactMatrix;
  /** For the owner's prototypes, then the population's, then the bias. */
  weights: Float32Array;
}
