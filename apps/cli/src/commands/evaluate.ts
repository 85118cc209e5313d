import { Option, type Command } from 'commander';
import type { EvaluateOptions } from '../evaluation/evaluate.js';
import { strictnessOption, wholeNumber } from '../options.js';

const listOf =
  (parse: (text: string) => number) =>
  (text: string): number[] =>
    text === 'none' ? [] : text.split(',').map((item) => parse(item.trim()));

const captureCount = wholeNumber(2, 100_000);

export function register(program: Command): void {
  program
    .command('evaluate <data-set>')
    .description("measure a recipe's error on recordings of real people, with strangers it has never seen")
    .addOption(new Option('--recipe <recipe>').choices(['fused', 'hybrid', 'few-shot']).default('fused'))
    .addOption(strictnessOption())
    .option('--shots <n>', 'enrol with n evenly spaced captures instead of all', captureCount)
    .option('--seed <n>', "for the recipe's random choices", wholeNumber(0, 2 ** 31), 1)
    .option('--fuse <list>', 'also score this many captures at once, such as 2,5', listOf(wholeNumber(1, 10)))
    .option('--enrolment-sizes <list>', 'also enrol with this many captures, such as 20,140', listOf(captureCount))
    .option('--imitation', "also try strangers who copy the owner's grip")
    .option('--lent-phone', 'also try a stranger who borrowed the phone during enrolment')
    .option('--stolen-phone', 'also try a thief who has uploaded for 14 days')
    .option('--scores <file.csv>', "write every trial's risk and decision")
    .option('--report <file.html>', 'write a page of plots, with both sweeps unless their lists are "none"')
    .option('--json', 'print the figures as JSON')
    .action(async (folder: string, options: EvaluateOptions) => {
      await (await import('../evaluation/evaluate.js')).evaluateDataSet(folder, options);
    });
}
