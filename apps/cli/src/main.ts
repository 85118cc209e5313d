import { Command } from 'commander';
import * as deadLetters from './commands/dead-letters.js';
import * as convert from './commands/convert.js';
import * as demo from './commands/demo.js';
import * as evaluate from './commands/evaluate.js';
import * as importing from './commands/import.js';
import * as keys from './commands/keys.js';
import * as migrate from './commands/migrate.js';
import * as score from './commands/score.js';
import * as serve from './commands/serve.js';
import * as services from './commands/services.js';
import * as tenants from './commands/tenants.js';
import * as trial from './commands/try.js';

// Each command imports its heavy code when it runs, so that the others start quickly.
const COMMANDS = [
  demo,
  trial,
  serve,
  services,
  migrate,
  deadLetters,
  keys,
  tenants,
  importing,
  score,
  evaluate,
  convert,
];

const program = new Command('motionauth').description("Tells whether a phone is in its owner's hands.");
for (const command of COMMANDS) command.register(program);

try {
  await program.parseAsync();
} catch (error) {
  program.error(`error: ${error instanceof Error ? error.message : String(error)}`);
}
