import type { Command } from 'commander';
import { wholeNumber } from '../options.js';
import type { TrialOptions } from '../try/trial.js';

export function register(program: Command): void {
  program
    .command('try')
    .description('enrol with your own phone, or a simulated one, and watch the risk in a browser')
    .option('--https [address]', "let a phone in over HTTPS, on this IP address (default: the local network's)")
    .option('--port <port>', 'port of the page (default: any free one)', wholeNumber(0, 65_535))
    .action(async (options: TrialOptions) => (await import('../try/trial.js')).runTrial(options));
}
