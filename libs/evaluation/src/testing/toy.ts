import { simulatePerson, toSignal } from '#libs/signal';
import { meanAcceleration } from '../sweeps.js';

export function simulatedDataSet(people = 6, name = (i) => `p${i}`) {
  const samples = (seed, sittings) =>
    sittings.flatMap((sitting) =>
      Array.from({ length: 10 }, (_, index) => ({
        recording: `r${sitting}`,
        capture: index,
        sitting,
        signal: toSignal(simulatePerson(seed).capture('open', { sitting, index })),
      })),
    );
  const person = (_, i) => ({ id: name(i), enrol: samples(i, [0, 1, 2, 3]), probe: samples(i, [4, 5]) });
  return { name: 'simulated', kind: 'open', axes: 6, flatCaptures: 0, people: Array.from({ length: people }, person) };
}

/** People whose grips are so far apart that `gripRecipe` makes no mistake, unless a scenario misleads it. */
export function distinctGrips() {
  const dataSet = simulatedDataSet();
  dataSet.people.forEach(({ enrol, probe }, i) => {
    for (const { signal } of [...enrol, ...probe])
      signal
        .fill(0, 0, 450)
        .fill(9.8 * Math.cos(i), 0, 150)
        .fill(9.8 * Math.sin(i), 150, 300);
  });
  return dataSet;
}

const distance = (grips, grip) => Math.min(...grips.map((known) => Math.hypot(...known.map((v, i) => v - grip[i]))));
const gripsOf = ({ examples }) => examples.map(({ prepared }) => prepared);

/** A recipe small enough to predict: the owner is whoever holds the phone as some enrolled capture did. */
export const gripRecipe = {
  name: 'grip',
  version: 1,
  prepare: (signal) => Float32Array.from(meanAcceleration(signal)),
  fitPopulation: async (people) => ({ shared: people.map(({ id }) => id), background: null }),
  fitProfile: async (_, owner) => ({
    parameters: gripsOf(owner),
    thresholds: { lenient: Array(10).fill(0.5), balanced: Array(10).fill(0.3), strict: Array(10).fill(0.1) },
  }),
  score: (_, grips, captures) =>
    1 - Math.exp(-captures.reduce((sum, grip) => sum + distance(grips, grip), 0) / captures.length),
  refactorLabels: (_, owner, untrusted) => untrusted.map(({ prepared }) => distance(gripsOf(owner), prepared) < 1),
};
