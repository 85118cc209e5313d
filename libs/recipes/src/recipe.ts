import type { CaptureKind, Convention, Signal } from '#libs/signal';

export const RECIPE_NAMES = ['fused', 'hybrid', 'few-shot'] as const;
export type RecipeName = (typeof RECIPE_NAMES)[number];

export const STRICTNESSES = ['lenient', 'balanced', 'strict'] as const;
export type Strictness = (typeof STRICTNESSES)[number];

/** The share of strangers that each strictness may take for the owner. */
export const FALSE_ACCEPT_TARGETS: Record<Strictness, number> = { lenient: 0.1, balanced: 0.05, strict: 0.01 };

export const MAX_FUSED_CAPTURES = 10;

export interface Example {
  signal: Signal;
  /** What the recipe's `prepare` made of the signal. */
  prepared: Float32Array;
  /** Captures of one person with the same number were taken in one sitting. */
  sitting: number;
}

/** One person's captures, oldest first. All signals of a population and its owners have the same axes. */
export interface Person {
  id: string;
  convention: Convention;
  examples: Example[];
}

/** Models are plain data (objects, arrays, numbers, strings, typed arrays), so they cross threads and are stored as is. */
export interface Population<Shared = unknown, Background = unknown> {
  /** What scoring needs. */
  shared: Shared;
  /** A bounded sample of people's features, for negatives and calibration. It never leaves the server. */
  background: Background;
}

/** A model's error on captures that it was not fitted to, as shares from 0 to 1. */
export interface Validation {
  equalErrorRate: number;
  /** At `balanced`, from one capture. */
  falseAcceptRate: number;
  falseRejectRate: number;
  ownerCaptures: number;
  strangerCaptures: number;
}

export interface ProfileModel<Parameters = unknown> {
  parameters: Parameters;
  /** A risk below `thresholds[strictness][captures fused − 1]` is the owner's. */
  thresholds: Record<Strictness, number[]>;
  validation: Validation;
}

/** The half of a recipe that answers requests: synchronous, and free of TensorFlow.js. */
export interface Scorer<Shared = unknown, Parameters = unknown> {
  name: RecipeName;
  /** Raised when `prepare` or the form of a model changes. */
  version: number;
  prepare(signal: Signal, kind: CaptureKind): Float32Array;
  /** One risk, from 0 (surely the owner) to 1, for the prepared captures together. */
  score(shared: Shared, parameters: Parameters, captures: Float32Array[]): number;
}

export interface FitContext {
  kind: CaptureKind;
  seed: number;
}

export interface Recipe<Shared = unknown, Background = unknown, Parameters = unknown> extends Scorer<
  Shared,
  Parameters
> {
  fitPopulation(people: Person[], context: FitContext): Promise<Population<Shared, Background>>;
  /** The owner may be one of the population's people, under the same id, and is then never their own negative. */
  fitProfile(
    population: Population<Shared, Background>,
    owner: Person,
    context: FitContext,
  ): Promise<ProfileModel<Parameters>>;
  /** For each untrusted capture, whether it is the owner's. `owner` holds the trusted captures. */
  refactorLabels(
    population: Population<Shared, Background>,
    owner: Person,
    untrusted: Example[],
    context: FitContext,
  ): boolean[];
}

/** Written so that a risk or a threshold that is not a number is never the owner's. */
export function decide(model: ProfileModel, risk: number, strictness: Strictness, fused: number): 'owner' | 'other' {
  return risk < model.thresholds[strictness][fused - 1] ? 'owner' : 'other';
}
