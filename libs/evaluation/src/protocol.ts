import { evenlySpaced } from '#libs/learning';
import type { Example, FitContext, Person, Population, ProfileModel, Recipe } from '#libs/recipes';
import type { DataSet, Participant, Sample } from '#libs/recordings';

export type Prepared = Sample & Example;
export type Subject = Participant<Prepared>;

export type Progress = (stage: string, done: number, total: number) => void;

export interface ProtocolOptions {
  /** Enrol with this many evenly spaced captures instead of all. */
  shots?: number;
  seed?: number;
  onProgress?: Progress;
}

/** A tested person, with everything that their model may be trained on or tried against. */
export interface Owner extends Subject {
  population: Population;
  /** The fold's other tested people, starting with the next by name. No model in the fold was fitted to them. */
  strangers: Subject[];
}

/** A data set split into its two folds, each with its population fitted. Every measurement starts from one. */
export interface Experiment {
  dataSet: DataSet;
  recipe: Recipe;
  context: FitContext;
  /** Sorted by name. Their `enrol` is already cut down to the shots. */
  owners: Owner[];
  onProgress?: Progress;
}

const MIN_PEOPLE = 4;

export function toPerson(id: string, examples: Example[]): Person {
  return { id, convention: 'android', examples };
}

function checkSize({ name, people }: DataSet): void {
  if (people.length < MIN_PEOPLE) {
    throw new Error(`${name} has ${people.length} people, and two folds with a stranger each need ${MIN_PEOPLE}.`);
  }
  const empty = people.find(({ enrol }) => enrol.length === 0);
  if (empty) throw new Error(`${name}/${empty.id} has no enrol captures that are whole and not flat.`);
  if (people.every(({ probe }) => probe.length === 0)) throw new Error(`${name} has no probe captures.`);
}

/** Splits the people by position, and fits each half's population on the other half alone. */
export async function setUp(dataSet: DataSet, recipe: Recipe, options: ProtocolOptions = {}): Promise<Experiment> {
  checkSize(dataSet);
  const { shots = Infinity, seed = 1, onProgress } = options;
  const context = { kind: dataSet.kind, seed };
  const prepare = (sample: Sample): Prepared => ({ ...sample, prepared: recipe.prepare(sample.signal, context.kind) });
  const subjects = dataSet.people.map(({ id, enrol, probe }, i, all) => {
    onProgress?.('Preparing signals', i, all.length);
    return { id, enrol: enrol.map(prepare), probe: probe.map(prepare) };
  });

  const owners = new Array<Owner>(subjects.length);
  for (const fold of [0, 1]) {
    onProgress?.('Fitting populations', fold, 2);
    const background = subjects.filter((_, i) => i % 2 === fold);
    const tested = subjects.filter((_, i) => i % 2 !== fold);
    const people = background.map(({ id, enrol, probe }) => toPerson(id, [...enrol, ...probe]));
    const population = await recipe.fitPopulation(people, context);
    tested.forEach((subject, i) => {
      const strangers = [...tested.slice(i + 1), ...tested.slice(0, i)];
      const enrol = evenlySpaced(subject.enrol, shots);
      owners[subjects.indexOf(subject)] = { ...subject, enrol, population, strangers };
    });
  }
  return { dataSet, recipe, context, owners, onProgress };
}

export interface Enrolled extends Owner {
  model: ProfileModel;
}

export async function enrol({ recipe, context }: Experiment, owner: Owner, examples: Example[]): Promise<Enrolled> {
  return { ...owner, model: await recipe.fitProfile(owner.population, toPerson(owner.id, examples), context) };
}

/** Does `work` for one owner after another, as one stage of the progress. */
export async function eachOwner<Who extends Owner, Result>(
  { onProgress }: Experiment,
  stage: string,
  owners: Who[],
  work: (owner: Who) => Result | Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (const owner of owners) {
    onProgress?.(stage, results.length, owners.length);
    results.push(await work(owner));
  }
  return results;
}
