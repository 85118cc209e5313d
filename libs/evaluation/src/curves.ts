import { Random } from '#libs/learning';
import { isGenuine } from './rates.js';
import type { Trial } from './trials.js';

export interface OperatingPoint {
  falseAccepts: number;
  falseRejects: number;
}

const BOOTSTRAP_ROUNDS = 500;

const byRisk = (trials: Trial[]): Trial[] => trials.toSorted((a, b) => a.risk - b.risk);

/** The errors at every threshold, from refusing everyone to accepting everyone. Tied risks cross together. */
export function operatingPoints(trials: Trial[]): OperatingPoint[] {
  const sorted = byRisk(trials);
  const owners = sorted.filter(isGenuine).length;
  const points = [{ falseAccepts: 0, falseRejects: 1 }];
  let recognised = 0;
  sorted.forEach((trial, i) => {
    if (isGenuine(trial)) recognised++;
    if (sorted.at(i + 1)?.risk === trial.risk) return;
    points.push({
      falseAccepts: (i + 1 - recognised) / (sorted.length - owners),
      falseRejects: 1 - recognised / owners,
    });
  });
  return points;
}

export function areaUnderCurve(points: OperatingPoint[]): number {
  return points.slice(1).reduce((area, { falseAccepts, falseRejects }, i) => {
    return area + (falseAccepts - points[i].falseAccepts) * (1 - (falseRejects + points[i].falseRejects) / 2);
  }, 0);
}

/**
 * A 95% interval for the equal error rate. People are resampled, not trials, which are far from independent.
 * A person drawn twice counts twice, both as an owner and as a stranger.
 */
export function equalErrorInterval(trials: Trial[]): [low: number, high: number] {
  const sorted = byRisk(trials);
  const ids = new Map([...new Set(trials.flatMap(({ owner, person }) => [owner, person]))].map((id, i) => [id, i]));
  const owners = Int32Array.from(sorted, ({ owner }) => ids.get(owner) ?? 0);
  const people = Int32Array.from(sorted, ({ person }) => ids.get(person) ?? 0);
  const random = new Random(1);

  const resampledRate = (): number => {
    const draws = new Int32Array(ids.size);
    for (let i = 0; i < ids.size; i++) draws[random.below(ids.size)]++;
    const genuine = (i: number): number => (owners[i] === people[i] ? draws[owners[i]] : 0);
    const foreign = (i: number): number => (owners[i] === people[i] ? 0 : draws[owners[i]] * draws[people[i]]);
    let [allGenuine, allForeign, recognised, admitted] = [0, 0, 0, 0];
    for (let i = 0; i < sorted.length; i++) {
      allGenuine += genuine(i);
      allForeign += foreign(i);
    }
    for (let i = 0; i < sorted.length; i++) {
      recognised += genuine(i);
      admitted += foreign(i);
      const [falseAccepts, falseRejects] = [admitted / allForeign, 1 - recognised / allGenuine];
      if (falseAccepts >= falseRejects && sorted.at(i + 1)?.risk !== sorted[i].risk) {
        return (falseAccepts + falseRejects) / 2;
      }
    }
    return NaN;
  };

  const rates = Float64Array.from({ length: BOOTSTRAP_ROUNDS }, resampledRate).filter(Number.isFinite).sort();
  return [rates[Math.floor(0.025 * rates.length)], rates[Math.floor(0.975 * rates.length)]];
}
