import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const root = fileURLToPath(new URL('.', import.meta.url));

export default defineConfig({
  resolve: { alias: [{ find: /^#(apps|libs)\/([\w-]+)$/, replacement: `${root}$1/$2/src/index.ts` }] },
  test: {
    include: ['{apps,libs,test}/**/*.spec.ts'],
    testTimeout: 120_000,
    hookTimeout: 180_000,
    // Most suites spend much of their time waiting for a server.
    maxWorkers: 3,
  },
});
