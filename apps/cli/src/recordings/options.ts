import { Option, type Command } from 'commander';
import type { Convention } from '#libs/signal';

export interface RecordingOptions {
  url: string;
  key?: string;
  user?: string;
  device: string;
  convention?: Convention;
}

const CONVENTIONS: Convention[] = ['android', 'core-motion', 'w3c'];

/** A command that reads recordings and sends them to one profile of a running service. */
export function recordingCommand(program: Command, name: string): Command {
  return program
    .command(name)
    .argument('<recordings...>', 'CSV files, folders or zips from Sensor Logger, phyphox, Physics Toolbox or your own')
    .option('--user <id>', "the profile's user")
    .option('--device <id>', "the profile's device", 'phone')
    .option('--url <url>', 'where the service is', 'http://127.0.0.1:8080')
    .addOption(new Option('--key <key>', 'an API key').env('MOTIONAUTH_KEY'))
    .addOption(
      new Option('--convention <name>', 'for a file that does not say its units and sign').choices(CONVENTIONS),
    );
}
