import type { Strictness } from '#libs/recipes';
import { areaUnderCurve, equalErrorInterval, operatingPoints } from './curves.js';
import { classScores, errorRates, type ErrorRates } from './rates.js';
import { imitation } from './scenarios/imitation.js';
import { lentPhone, type LentPhone } from './scenarios/lent-phone.js';
import { stolenPhone, type StolenPhone } from './scenarios/stolen-phone.js';
import { byMotion, withEnrolmentSize, withFusedCaptures } from './sweeps.js';
import type { Evaluation } from './trials.js';

/** What to measure beyond the protocol. */
export interface Questions {
  strictness: Strictness;
  fuse?: number[];
  enrolmentSizes?: number[];
  imitation?: boolean;
  lentPhone?: boolean;
  stolenPhone?: boolean;
}

export type Sweep = (ErrorRates & { captures: number })[];

/** Every figure of one evaluation, as plain data. */
export interface Findings {
  dataSet: { name: string; kind: string; axes: number; people: number; captures: number; flatCaptures: number };
  recipe: string;
  seed: number;
  strictness: Strictness;
  /** The most captures that an owner enrolled with. */
  largestEnrolment: number;
  rates: ErrorRates;
  equalErrorInterval: [low: number, high: number];
  areaUnderCurve: number;
  classes: ReturnType<typeof classScores>;
  motion: ReturnType<typeof byMotion>;
  people: (ErrorRates & { id: string })[];
  fused: Sweep;
  enrolment: Sweep;
  imitation?: ErrorRates;
  lentPhone?: LentPhone;
  stolenPhone?: StolenPhone;
}

async function sweep(counts: number[], measure: (captures: number) => Promise<ErrorRates>): Promise<Sweep> {
  const points: Sweep = [];
  for (const captures of [...new Set(counts)].sort((a, b) => a - b)) {
    points.push({ captures, ...(await measure(captures)) });
  }
  return points;
}

export async function examine(evaluation: Evaluation, questions: Questions): Promise<Findings> {
  const { dataSet, recipe, context, owners, trials } = evaluation;
  const { name, kind, axes, people, flatCaptures } = dataSet;
  const { strictness, fuse = [], enrolmentSizes = [] } = questions;
  const captures = people.reduce((sum, { enrol, probe }) => sum + enrol.length + probe.length, 0);
  const largestEnrolment = Math.max(...owners.map(({ enrol }) => enrol.length));
  const severalCaptures = fuse.filter((count) => count > 1);
  const smallerSizes = enrolmentSizes.filter((size) => size < largestEnrolment);
  return {
    dataSet: { name, kind, axes, people: people.length, captures, flatCaptures },
    recipe: recipe.name,
    seed: context.seed,
    strictness,
    largestEnrolment,
    rates: errorRates(trials),
    equalErrorInterval: equalErrorInterval(trials),
    areaUnderCurve: areaUnderCurve(operatingPoints(trials)),
    classes: classScores(trials, strictness),
    motion: byMotion(evaluation),
    people: owners.map(({ id }) => ({ id, ...errorRates(trials.filter(({ owner }) => owner === id)) })),
    fused: await sweep(severalCaptures, (count) => withFusedCaptures(evaluation, count)),
    enrolment: await sweep(smallerSizes, (size) => withEnrolmentSize(evaluation, size)),
    imitation: questions.imitation ? await imitation(evaluation) : undefined,
    lentPhone: questions.lentPhone ? await lentPhone(evaluation) : undefined,
    stolenPhone: questions.stolenPhone ? await stolenPhone(evaluation) : undefined,
  };
}
