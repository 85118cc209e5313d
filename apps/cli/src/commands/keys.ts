import type { Command } from 'commander';
import type { TenantOptions } from '../administration.js';
import type { KeyOptions } from '../keys.js';
import { dataOption, tenantOption, wholeNumber } from '../options.js';

const load = (): Promise<typeof import('../keys.js')> => import('../keys.js');

export function register(program: Command): void {
  const keys = program.command('keys').description('create, list, rotate and revoke API keys');
  const subcommand = (usage: string, description: string): Command =>
    keys.command(usage).description(description).addOption(tenantOption()).addOption(dataOption());

  subcommand('create', 'print a new key, and create its tenant if need be')
    .option('--recipe <recipe>', 'for a new tenant: fused (the default), hybrid or few-shot')
    .option('--sandbox', 'for a new tenant: no lockout and no per-profile rate limit')
    .option(
      '--scopes <list>',
      '"all", or a list (default: captures,score,feedback,profiles,tokens; also model,export,erase,audit)',
    )
    .action(async (options: KeyOptions) => console.log(await (await load()).createKey(options)));

  subcommand('list', "list a tenant's keys by id").action(async (options: TenantOptions) =>
    console.log((await (await load()).listKeys(options)).join('\n')),
  );

  subcommand('rotate <id>', 'print a new key with the same scopes, and let the old one run out')
    .option('--overlap-hours <hours>', 'how long the old key stays valid', wholeNumber(0, 8760), 24)
    .action(async (id: string, options: TenantOptions & { overlapHours: number }) =>
      console.log(await (await load()).rotateKey(id, options)),
    );

  subcommand('revoke <id>', 'end a key and its tokens, on every replica within 5 seconds').action(
    async (id: string, options: TenantOptions) => (await load()).revokeKey(id, options),
  );
}
