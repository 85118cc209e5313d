import { cpus } from 'node:os';
import { Argument, Option, program } from 'commander';
import { commands } from './commands.js';
import { overload, soak } from './endurance.js';
import { inProcess } from './in-process.js';
import { replicas } from './replicas.js';
import { withRig } from './rig.js';
import { rollout } from './rollout.js';
import { routes } from './routes.js';
import { scale } from './scale.js';
import { sdk } from './sdk.js';
import { throughput } from './throughput.js';

interface Options {
  on: 'serve' | 'cluster';
  python: string;
  profiles: number[];
  mongoCache: number;
  minutes: number;
}

const PARTS: Record<string, (options: Options) => Promise<void>> = {
  'in-process': inProcess,
  throughput: ({ on }) => withRig(on, throughput),
  routes: ({ on }) => withRig(on, routes),
  commands: ({ on }) => withRig(on, commands),
  sdk: ({ on }) => withRig(on, sdk),
  overload: ({ on }) => withRig(on, overload),
  scale: ({ profiles, mongoCache }) => scale(profiles, mongoCache),
  rollout,
  replicas: () => withRig('cluster', replicas),
  soak: (options) => withRig('serve', (rig) => soak(rig, options)),
};

await program
  .name('npm run bench --')
  .description('time the product on simulated people, on loopback. Run nothing else meanwhile')
  .addArgument(new Argument('[parts...]').choices(Object.keys(PARTS)).default(['in-process', 'throughput']))
  .addOption(
    new Option('--on <set-up>', '"cluster" needs mongod and kcat').choices(['serve', 'cluster']).default('serve'),
  )
  .option('--python <command>', 'one that has bench/speed/requirements.txt installed', 'python3')
  .option('--profiles <list>', 'the sizes for "scale"', (list) => list.split(',').map(Number), [1000, 100_000])
  .option('--mongo-cache <GB>', 'the size of MongoDB\'s cache for "scale"', Number, 8)
  .option('--minutes <n>', 'the length of "soak"', Number, 20)
  .action(async (parts: string[], options: Options) => {
    console.log(`${cpus().length} cores of ${cpus()[0].model}, Node ${process.version}`);
    for (const part of parts) await PARTS[part](options);
  })
  .parseAsync();
