import { expanded, rowsOf } from '#libs/kernels';
import { ownersCaptures } from '../label-refactoring.js';
import type { Example, Recipe } from '../recipe.js';
import type { FusedBackground, FusedParameters, FusedShared } from './model.js';
import { fitPopulation } from './population.js';
import { fitProfile } from './profile.js';
import { project } from './projection.js';
import { fusedScorer, similarities } from './scorer.js';

export const fused: Recipe<FusedShared, FusedBackground, FusedParameters> = {
  ...fusedScorer,
  fitPopulation: (people, context) => Promise.resolve().then(() => fitPopulation(people, context)),
  fitProfile: (population, owner) => Promise.resolve().then(() => fitProfile(population, owner)),
  refactorLabels(population, owner, untrusted, { seed }) {
    const { prototypes } = fitProfile(population, owner).parameters;
    const evidence = (examples: Example[]): Float32Array[] =>
      rowsOf(
        similarities(
          project(
            population.shared.projection,
            examples.map(({ prepared }) => prepared),
          ),
          prototypes,
        ),
      );
    const others = population.background.people
      .filter(({ id }) => id !== owner.id)
      .map(({ points }) => rowsOf(similarities(expanded(points), prototypes)));
    return ownersCaptures({ trusted: evidence(owner.examples), untrusted: evidence(untrusted), others }, seed);
  },
};
