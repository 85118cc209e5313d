import type { Command } from 'commander';

export function register(program: Command): void {
  program
    .command('demo')
    .description('enrol simulated people in the real pipeline, and score an owner, a stranger and a borrower')
    .action(async () => (await import('../demo/demo.js')).runDemo());
}
