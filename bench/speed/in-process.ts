import { execFileSync } from 'node:child_process';
import { decisionValues } from '#libs/learning';
import { loadRecipe, type Person, type Recipe } from '#libs/recipes';
import { axis, simulatePerson, toSignal, vmd, withAxes, type Motion } from '#libs/signal';
import { pack } from '#libs/store';
import { extract, type HybridParameters, type HybridShared } from '../../libs/recipes/src/hybrid/scorer.js';
import { scaled } from '../../libs/recipes/src/papers/scale.js';
import { figure, printTable } from './report.js';
import { medianMilliseconds } from './timing.js';

const CONTEXT = { kind: 'open', seed: 1 } as const;
const [PEOPLE, CAPTURES_EACH, OWNER_CAPTURES] = [60, 40, 200];

type Baseline = Record<'vmd' | 'denoise' | 'features' | 'decision' | 'training', number>;

function motionsOf(person: number, count: number): Motion[] {
  const simulated = simulatePerson(person);
  return Array.from({ length: count }, (_, index) =>
    simulated.capture('open', { sitting: Math.floor(index / 10), index }),
  );
}

function personOf(recipe: Recipe, person: number, count: number): Person {
  const examples = motionsOf(person, count).map((motion, index) => {
    const signal = toSignal(motion);
    return { signal, prepared: recipe.prepare(signal, 'open'), sitting: Math.floor(index / 10) };
  });
  return { id: String(person), convention: 'android', examples };
}

function runBaseline(python: string, own: Motion[]): Baseline {
  const plain = (motions: Motion[]): number[][] => motions.map((motion) => Array.from(withAxes(toSignal(motion), 3)));
  const others = Array.from({ length: 20 }, (_, person) => motionsOf(person, 5)).flat();
  const input = JSON.stringify({ own: plain(own), others: plain(others) });
  const env = { ...process.env, OMP_NUM_THREADS: '1', OPENBLAS_NUM_THREADS: '1' };
  return JSON.parse(execFileSync(python, ['bench/speed/baseline.py'], { input, env, encoding: 'utf8' })) as Baseline;
}

async function each<T>(items: T[], work: (item: T) => unknown): Promise<number> {
  return (await medianMilliseconds(9, () => items.map(work))) / items.length;
}

async function networkThenSvm(
  { modeScale }: HybridShared,
  model: HybridParameters,
  modes: Float32Array[],
): Promise<number[]> {
  const featuresOf = (one: Float32Array): Float32Array => extract(model, scaled(modeScale, one));
  return [await each(modes, featuresOf), await each(modes.map(featuresOf), (one) => decisionValues(model.svm, [one]))];
}

async function measure(name: 'fused' | 'hybrid', own: Motion[], baseline: Baseline): Promise<(string | number)[]> {
  const recipe = await loadRecipe(name);
  const people = Array.from({ length: PEOPLE }, (_, person) => personOf(recipe, person, CAPTURES_EACH));
  const [population, owner] = [await recipe.fitPopulation(people, CONTEXT), personOf(recipe, PEOPLE, OWNER_CAPTURES)];
  const model = await recipe.fitProfile(population, owner, CONTEXT);
  const training = await medianMilliseconds(name === 'fused' ? 9 : 1, () =>
    recipe.fitProfile(population, owner, CONTEXT),
  );
  const prepared = owner.examples.map((example) => example.prepared);
  const preparing = await each(owner.examples, ({ signal }) => recipe.prepare(signal, 'open'));
  const stages = [
    await each(own, toSignal),
    ...(name === 'hybrid'
      ? [
          preparing,
          ...(await networkThenSvm(population.shared as HybridShared, model.parameters as HybridParameters, prepared)),
        ]
      : [0, preparing, await each(prepared, (one) => recipe.score(population.shared, model.parameters, [one]))]),
  ];
  const total = stages.reduce((sum, stage) => sum + stage);
  const speedUp = (baseline.denoise + baseline.features + baseline.decision) / total;
  return [
    name,
    ...stages,
    total,
    `${figure(speedUp)}×`,
    training,
    `${figure(baseline.training / training)}×`,
    pack(model).length / 1000,
  ];
}

/** One thread, no I/O: the recipes beside the Python stack, on the same simulated captures. */
export async function inProcess({ python }: { python: string }): Promise<void> {
  const own = motionsOf(PEOPLE, OWNER_CAPTURES);
  const baseline = runBaseline(python, own);
  const accelerometers = own.slice(0, 60).map((motion) => [0, 1, 2].map((index) => axis(toSignal(motion), index)));
  const ours = (await each(accelerometers, (axes) => vmd(axes))) / 3;
  printTable(
    'VMD, per signal',
    ['vmdpy (ms)', 'Ours (ms)', 'Ratio'],
    [[baseline.vmd, ours, `${figure(baseline.vmd / ours)}×`]],
  );

  const { denoise, features, decision, training } = baseline;
  printTable(
    `One score, and training a profile of ${OWNER_CAPTURES} captures (ms)`,
    ['Recipe', 'Resample', 'Denoise', 'Features', 'Decision', 'Score', 'Ratio', 'Training', 'Ratio', 'Model (kB)'],
    [
      ['Python', '', denoise, features, decision, denoise + features + decision, '', training, '', ''],
      await measure('hybrid', own, baseline),
      await measure('fused', own, baseline),
    ],
  );
}
