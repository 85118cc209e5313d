import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import base from '../vitest.config.js';

/** Runs that want the machine to themselves, and so are not part of `npm test`. */
export default defineConfig({
  ...base,
  root: fileURLToPath(new URL('..', import.meta.url)),
  test: { ...base.test, include: ['test/**/*.long.ts'], testTimeout: 3600_000, disableConsoleIntercept: true },
});
