import { gzipSync } from 'node:zlib';
import { afterAll, expect, it } from 'vitest';
import { PartnerProject } from './testing/installed.js';

const project = new PartnerProject();
afterAll(() => project.dispose());

it.each([
  { entries: ['device', 'browser'], packages: [], kilobytes: 10 },
  { entries: ['device', 'expo'], packages: [], kilobytes: 10 },
  {
    entries: ['device', 'browser', 'offline'],
    packages: ['@noble/ed25519', '@noble/hashes', '@scure/base', 'msgpackr'],
    kilobytes: 50,
  },
])('bundles $entries for a phone, in under $kilobytes kB', ({ entries, packages, kilobytes }) => {
  const { code, inputs } = project.bundle(entries.map((entry) => `export * from 'motionauth/${entry}';`).join(''));
  const used = new Set(inputs.flatMap((path) => /.*node_modules\/((@.*?\/)?.*?)\//.exec(path)?.[1] ?? []));
  expect([...used].sort()).toEqual([...packages, 'motionauth'].sort());
  expect(code).not.toContain('import(');
  expect(code.includes('WebAssembly')).toBe(entries.includes('offline'));
  const size = gzipSync(code).length / 1000;
  console.info(`${entries.join(' + ')}: ${size.toFixed(1)} kB, minified and gzipped`);
  expect(size).toBeLessThan(kilobytes);
});
