import { Option, type Command } from 'commander';
import type { TenantOptions } from '../administration.js';
import { dataOption, tenantOption } from '../options.js';

const SWITCHES = [
  ['pause-learning', 'keep storing captures, but train nothing new', 'learning.paused', { learningPaused: true }],
  ['resume-learning', 'train again, on all that has arrived', 'learning.resumed', { learningPaused: false }],
  ['suspend-scoring', 'answer every score with "inconclusive"', 'scoring.suspended', { scoringSuspended: true }],
  ['resume-scoring', 'answer scores again', 'scoring.resumed', { scoringSuspended: false }],
] as const;

const load = (): Promise<typeof import('../tenants.js')> => import('../tenants.js');

export function register(program: Command): void {
  const tenants = program.command('tenants').description('list tenants, and undo a bad model');
  const subcommand = (name: string, description: string): Command =>
    tenants.command(name).description(description).addOption(dataOption());

  subcommand('list', 'list tenants and their population models').action(async ({ data }: { data?: string }) => {
    for (const line of await (await load()).listTenants(data)) console.log(line);
  });

  for (const [name, description, action, settings] of SWITCHES) {
    subcommand(name, description)
      .addOption(tenantOption())
      .action(async (options: TenantOptions) => (await load()).switchTenant(options, action, settings));
  }

  subcommand('roll-back', 'return to the previous population model, and retrain every profile on it')
    .addOption(tenantOption())
    .addOption(new Option('--kind <kind>', 'only for this kind of capture').choices(['open', 'tap']))
    .action(async (options: TenantOptions) => console.log((await (await load()).rollBack(options)).join('\n')));
}
