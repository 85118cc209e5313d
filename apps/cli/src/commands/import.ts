import type { Command } from 'commander';
import type { ImportOptions } from '../recordings/import.js';
import { recordingCommand } from '../recordings/options.js';

export function register(program: Command): void {
  recordingCommand(program, 'import')
    .description('upload recordings for a profile to learn from')
    .option('--verified', "vouch that they are the owner's, as a new profile needs")
    .option('--dry-run', 'list the captures in them, and send nothing')
    .action(async (paths: string[], options: ImportOptions) => {
      await (await import('../recordings/import.js')).importRecordings(paths, options);
    });
}
