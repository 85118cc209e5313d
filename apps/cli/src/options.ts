import { InvalidArgumentError, Option } from 'commander';

export const DEFAULT_DATA_DIRECTORY = '.motionauth';

export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  };
}

export const tenantOption = (): Option => new Option('--tenant <name>', "the partner's name").makeOptionMandatory();

export function dataOption(): Option {
  const otherwise = `Kafka and MongoDB if the environment names them, otherwise ${DEFAULT_DATA_DIRECTORY}`;
  return new Option('--data <directory>', `the data directory of "serve" (default: ${otherwise})`);
}

/** The data directory that `dataOption` stands for, or undefined where this setting names a server instead. */
export function chosenDirectory(data: string | undefined, setting: string): string | undefined {
  return data ?? ((process.env[setting] ?? process.env[`${setting}_FILE`]) ? undefined : DEFAULT_DATA_DIRECTORY);
}

export function strictnessOption(): Option {
  const option = new Option('--strictness <level>', 'takes 10%, 5% or 1% of strangers for the owner');
  return option.choices(['lenient', 'balanced', 'strict']).default('balanced');
}
