import { compact } from '#libs/kernels';
import { evenlySpaced, Random, stratifiedSample } from '#libs/learning';
import { CONVENTIONS } from '#libs/signal';
import type { FitContext, Person, Population } from '../recipe.js';
import { fitProjection } from './fit-projection.js';
import { mixedPrototypes } from './mixed-prototypes.js';
import type { FusedBackground, FusedShared } from './model.js';
import { preparedOf, project } from './projection.js';
import { similarities } from './scorer.js';
import type { Settings } from './settings.js';

export type FusedPopulation = Population<FusedShared, FusedBackground>;

const PROJECTION_CAPTURES = 4000;
const BACKGROUND_CAPTURES = 1200;
const BACKGROUND_PEOPLE = 100;

/** An equal share of `total` captures for each person, spread over all of their time. */
function thinned(people: Person[], total: number): Person[] {
  const quota = Math.max(2, Math.floor(total / people.length));
  return people.map((person) => ({ ...person, examples: evenlySpaced(person.examples, quota) }));
}

export function fitPopulation(everyone: Person[], { seed }: FitContext, settings: Settings): FusedPopulation {
  const people = everyone.filter(({ examples }) => examples.length > 0);
  if (people.length === 0) throw new RangeError('A population needs at least one person with a capture');
  const random = new Random(seed);
  const projection = fitProjection(
    thinned(people, PROJECTION_CAPTURES).map(({ examples }) => examples),
    settings,
    random,
  );

  const byConvention = CONVENTIONS.map((name) => people.filter(({ convention }) => convention === name));
  const sample = thinned(stratifiedSample(byConvention, BACKGROUND_PEOPLE, random), BACKGROUND_CAPTURES);
  const points = sample.map(({ examples }) => project(projection, preparedOf(examples)));
  const prototypes = compact(mixedPrototypes(points, settings.sharedPrototypes));
  const background = sample.map(({ id, convention, examples }, i) => {
    const sittings = examples.map(({ sitting }) => sitting);
    return { id, convention, sittings, points: compact(points[i]), toShared: similarities(points[i], prototypes) };
  });
  return {
    shared: { projection, prototypes },
    background: { people: background, amongShared: similarities(prototypes, prototypes) },
  };
}
