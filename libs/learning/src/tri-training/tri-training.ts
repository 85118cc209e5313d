import { type Classifier, type Labelled, type Learner, labelled, rowsOfClass } from '../classifiers/index.js';
import type { Random } from '../random.js';

export type Trio<T> = readonly [T, T, T];

/** How noisy, and how many, the borrowed labels were when a classifier last took some. */
export interface Update {
  error: number;
  count: number;
}

const BEFORE_ANY_UPDATE: Update = { error: 0.5, count: 0 };

/**
 * Tri-training (Zhou and Li, "Tri-Training: Exploiting Unlabeled Data Using Three Classifiers"). In each round a
 * classifier is refitted with the labels on which the other two agree, if the update rule allows. Every update lowers
 * the error that the next must beat, so the rounds end.
 */
export function triTrain(
  learners: Trio<Learner>,
  known: readonly Labelled[],
  unlabelled: readonly Float32Array[],
  random: Random,
): Classifier[] {
  const classifiers = learners.map((learn) => learn(bootstrapOfAThird(known, random)));
  const updates = learners.map(() => BEFORE_ANY_UPDATE);

  for (let changed = true; changed;) {
    changed = false;
    const lastRound = [...classifiers];
    for (const [i, learn] of learners.entries()) {
      const teachers = lastRound.filter((_, j) => j !== i);
      const error = jointError(teachers, known);
      const offered = unlabelled.flatMap((features) => {
        const positive = sharedLabel(teachers, features);
        return positive === undefined ? [] : [{ features, positive }];
      });
      const count = labelsToTake(updates[i], error, offered.length);
      if (count === 0) continue;
      classifiers[i] = learn([...known, ...random.sample(offered, count)]);
      updates[i] = { error, count };
      changed = true;
    }
  }
  return classifiers;
}

/** The label that all the classifiers give, if they agree. */
export function sharedLabel(classifiers: readonly Classifier[], features: Float32Array): boolean | undefined {
  const [first, ...others] = classifiers.map((classify) => classify(features) > 0.5);
  return others.every((label) => label === first) ? first : undefined;
}

/**
 * Zhou and Li's update rule: take more labels than last time, and so few that error × count, the expected number of
 * wrong ones, still falls. Zero when no number does both.
 */
export function labelsToTake(last: Update, error: number, offered: number): number {
  if (error >= last.error) return 0;
  const lastCount = last.count || Math.floor(error / (last.error - error) + 1);
  const affordable = Math.ceil((last.error * lastCount) / error - 1);
  const count = Math.min(offered, affordable);
  return count > lastCount ? count : 0;
}

/** How often the classifiers are wrong where they agree. */
function jointError(classifiers: readonly Classifier[], known: readonly Labelled[]): number {
  let [agreed, wrong] = [0, 0];
  for (const { features, positive } of known) {
    const label = sharedLabel(classifiers, features);
    if (label !== undefined) agreed++;
    if (label === !positive) wrong++;
  }
  return agreed > 0 ? wrong / agreed : 1;
}

/** Drawn class by class, so that a small enrolment cannot lose one. */
function bootstrapOfAThird(known: readonly Labelled[], random: Random): Labelled[] {
  return [true, false].flatMap((positive) => {
    const rows = rowsOfClass(known, positive);
    const drawn = Array.from({ length: Math.ceil(rows.length / 3) }, () => rows[random.below(rows.length)]);
    return labelled(drawn, positive);
  });
}
