import { readFileSync } from 'node:fs';
import type { z } from 'zod';
import { PAIRED_SETTINGS } from './settings.js';

export type Environment = Record<string, string | undefined>;

const variable = (setting: PropertyKey): string => `MOTIONAUTH_${String(setting)}`;

/** Reads the schema's settings, and names every mistake at once. It never quotes a value, which may be a secret. */
export function readSettings<Schema extends z.ZodObject>(schema: Schema, environment: Environment): z.output<Schema> {
  const mistakes = new Map<PropertyKey, string>();
  const given: Environment = {};
  for (const setting of Object.keys(schema.shape)) {
    const [value, file] = [environment[variable(setting)], environment[variable(`${setting}_FILE`)]];
    if (value && file) mistakes.set(setting, `is set together with ${variable(setting)}_FILE; choose one`);
    try {
      given[setting] = (file ? readFileSync(file, 'utf8').replace(/\r?\n$/, '') : value) || undefined;
    } catch (error) {
      mistakes.set(setting, `cannot be read from its file (${(error as Error).message})`);
    }
  }
  for (const pair of PAIRED_SETTINGS) {
    const [present, absent] = given[pair[0]] ? pair : pair.toReversed();
    if (given[present] && !given[absent] && !mistakes.has(absent))
      mistakes.set(absent, `is required with ${variable(present)}`);
  }
  const parsed = schema.safeParse(given);
  for (const { path, message } of parsed.error?.issues ?? [])
    if (!mistakes.has(path[0])) mistakes.set(path[0], message);
  if (parsed.success && mistakes.size === 0) return parsed.data;
  const lines = [...mistakes].map(([setting, mistake]) => `  ${variable(setting)}: ${mistake}`);
  throw new Error(['The configuration is not valid:', ...lines].join('\n'));
}
