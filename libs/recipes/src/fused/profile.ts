import { compact, expanded, fromRows, rowsOf, type CompactMatrix, type Matrix } from '#libs/kernels';
import { clusterDirections, fitReducedSvm, innerProduct, type ReducedSample } from '#libs/learning';
import { calibrated } from '../calibrated.js';
import type { Person, ProfileModel } from '../recipe.js';
import type { BackgroundPerson, FusedParameters } from './model.js';
import type { FusedPopulation } from './population.js';
import { project } from './projection.js';
import { similarities, svmInputs } from './scorer.js';

const OWN_PROTOTYPES = 14;
const CLUSTERING_ROUNDS = 6;
const COST = 3;
const FOLDS = 4;
const ENOUGH_OF_A_CONVENTION = 8;

interface Captures {
  points: Matrix | CompactMatrix;
  toShared: Matrix;
}

function strangersTo(owner: Person, people: BackgroundPerson[]): BackgroundPerson[] {
  const others = people.filter(({ id }) => id !== owner.id);
  const alike = others.filter(({ convention }) => convention === owner.convention);
  return alike.length >= ENOUGH_OF_A_CONVENTION ? alike : others;
}

const inputsOf = ({ points, toShared }: Captures, prototypes: CompactMatrix): Float32Array[] =>
  svmInputs(similarities(points, prototypes), toShared);

export function fitProfile({ shared, background }: FusedPopulation, owner: Person): ProfileModel<FusedParameters> {
  const located = <Points extends Captures['points']>(points: Points): { points: Points; toShared: Matrix } => ({
    points,
    toShared: similarities(points, shared.prototypes),
  });
  const own = rowsOf(
    project(
      shared.projection,
      owner.examples.map(({ prepared }) => prepared),
    ),
  );
  const columns = shared.prototypes.columns;
  const strangers = strangersTo(owner, background.people).map(({ points }) => located(points));

  function fit(mine: Float32Array[], others: Captures[]): FusedParameters {
    const points = fromRows(mine, columns);
    const prototypes = compact(clusterDirections(points, OWN_PROTOTYPES, CLUSTERING_ROUNDS));
    const positives = inputsOf(located(points), prototypes);
    const negatives = others.flatMap((captures) => inputsOf(captures, prototypes));
    const ownCost = COST * Math.sqrt(Math.max(1, negatives.length / positives.length));
    const samples = [
      ...positives.map((similarities): ReducedSample => ({ similarities, label: 1, cost: ownCost })),
      ...negatives.map((similarities): ReducedSample => ({ similarities, label: -1, cost: COST })),
    ];
    const basis = compact(
      fromRows(
        [prototypes, shared.prototypes].flatMap((m) => rowsOf(expanded(m))),
        columns,
      ),
    );
    return { prototypes, weights: fitReducedSvm(samples, similarities(basis, basis)) };
  }

  const heldOut = { owner: [] as number[], strangers: [] as number[][] };
  for (let fold = 0; fold < FOLDS; fold++) {
    const inBlock = (i: number): boolean => Math.floor((i * FOLDS) / own.length) === fold;
    const { prototypes, weights } = fit(
      own.filter((_, i) => !inBlock(i)),
      strangers.filter((_, i) => i % FOLDS !== fold),
    );
    const margins = (captures: Captures): number[] =>
      inputsOf(captures, prototypes).map((input) => innerProduct(weights, input));
    heldOut.owner.push(
      ...margins(
        located(
          fromRows(
            own.filter((_, i) => inBlock(i)),
            columns,
          ),
        ),
      ),
    );
    heldOut.strangers.push(...strangers.filter((_, i) => i % FOLDS === fold).map(margins));
  }
  return calibrated(fit(own, strangers), heldOut);
}
