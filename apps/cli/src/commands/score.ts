import type { Command } from 'commander';
import { strictnessOption, wholeNumber } from '../options.js';
import { recordingCommand } from '../recordings/options.js';
import type { ScoreOptions } from '../recordings/score.js';

export function register(program: Command): void {
  recordingCommand(program, 'score')
    .description("ask whether each recording is the owner's")
    .addOption(strictnessOption())
    .option('--fuse <n>', 'how many of its captures to answer from, at most', wholeNumber(1, 10), 10)
    .option('--json', "print the service's answers, one to a line")
    .action(async (paths: string[], options: ScoreOptions) => {
      await (await import('../recordings/score.js')).scoreRecordings(paths, options);
    });
}
