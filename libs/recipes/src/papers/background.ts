import { evenlySpaced, type Random } from '#libs/learning';
import type { Convention } from '#libs/signal';
import type { Example, Person } from '../recipe.js';

/** A person's captures in the order taken, each as whatever the recipe keeps of it. */
export interface Stranger {
  id: string;
  convention: Convention;
  captures: Float32Array[];
}

/** Models learn from `negatives`. Thresholds are set on `heldOut`, whom no network or SVM has seen. */
export interface Roles<T> {
  negatives: T[];
  heldOut: T[];
}

export type Background = Roles<Stranger>;

const HELD_OUT_SHARE = 0.3;
/** Enough for five negatives to each capture of a full profile, besides those held out. */
const MAX_CAPTURES = 3000;
/** Captures are sampled in runs, because thresholds for fused captures need neighbours in time. */
const RUN_LENGTH = 5;
const ENOUGH_OF_A_CONVENTION = 5;

/** Each convention gives its share of people to both roles. */
export function assignRoles(people: readonly Person[], random: Random): Roles<Person> {
  if (people.length < 4) throw new RangeError(`A population needs at least 4 people, not ${people.length}`);
  const mixed = random.shuffled(people).sort((a, b) => a.convention.localeCompare(b.convention));
  const heldOut = evenlySpaced(mixed, Math.max(2, Math.round(HELD_OUT_SHARE * people.length)));
  return { negatives: mixed.filter((person) => !heldOut.includes(person)), heldOut };
}

export function sampleBackground(roles: Roles<Person>, keep: (example: Example) => Float32Array): Background {
  const runsEach = Math.floor(MAX_CAPTURES / RUN_LENGTH / (roles.negatives.length + roles.heldOut.length));
  const sample = ({ id, convention, examples }: Person): Stranger => {
    const runs = Array.from({ length: Math.ceil(examples.length / RUN_LENGTH) }, (_, i) =>
      examples.slice(i * RUN_LENGTH, (i + 1) * RUN_LENGTH),
    );
    return { id, convention, captures: evenlySpaced(runs, Math.max(1, runsEach)).flat().map(keep) };
  };
  return { negatives: roles.negatives.map(sample), heldOut: roles.heldOut.map(sample) };
}

/**
 * Everyone's captures but the owner's, person by person. Where there are enough people of the owner's convention they
 * alone are taken, so that a model learns the person and not the platform.
 */
export function strangersTo(owner: Person, people: readonly Stranger[]): Float32Array[][] {
  const others = people.filter(({ id }) => id !== owner.id);
  const alike = others.filter(({ convention }) => convention === owner.convention);
  return (alike.length >= ENOUGH_OF_A_CONVENTION ? alike : others).map(({ captures }) => captures);
}
