import { simulatePerson, toSignal } from '#libs/signal';

export const context = { kind: 'tap', seed: 7 };

/** Simulated captures, two to a sitting. */
export function examplesOf(recipe, seed, length, firstSitting = 0) {
  const person = simulatePerson(seed);
  return Array.from({ length }, (_, index) => {
    const sitting = firstSitting + Math.floor(index / 2);
    const signal = toSignal(person.capture(context.kind, { sitting, index }));
    return { signal, prepared: recipe.prepare(signal, context.kind), sitting };
  });
}

export function personOf(recipe, seed, length) {
  return { id: `person-${seed}`, convention: 'android', examples: examplesOf(recipe, seed, length) };
}
