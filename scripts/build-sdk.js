// Bundles what runs on a phone: the SDK's device side, and the page of `motionauth try`.
// React Native's bundler shakes no trees, so training code has to be left out here.
import { rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const root = fileURLToPath(new URL('..', import.meta.url));

/** Keeps a module only if something of it is used. Code that is loaded on demand is training code. */
const onlyWhatIsUsed = {
  name: 'only-what-is-used',
  setup(bundler) {
    bundler.onResolve({ filter: /./ }, async ({ path, kind, resolveDir, pluginData }) => {
      if (pluginData || kind === 'entry-point') return undefined;
      if (kind === 'dynamic-import') return { path, external: true };
      return { ...(await bundler.resolve(path, { kind, resolveDir, pluginData: true })), sideEffects: false };
    });
  },
};

const common = { absWorkingDir: root, bundle: true, format: 'esm', target: 'es2020', plugins: [onlyWhatIsUsed] };

rmSync(`${root}dist/sdk`, { recursive: true, force: true });
await build({
  ...common,
  entryPoints: {
    device: 'libs/sdk/src/device/index.ts',
    browser: 'libs/sdk/src/platforms/browser.ts',
    expo: 'libs/sdk/src/platforms/expo.ts',
    offline: 'libs/sdk/src/offline/index.ts',
  },
  packages: 'external',
  splitting: true,
  outdir: 'dist/sdk',
});

await build({
  ...common,
  entryPoints: ['index.html', 'style.css', 'main.ts'].map((name) => `apps/cli/src/try/page/${name}`),
  loader: { '.html': 'copy' },
  minify: true,
  outdir: 'dist/try',
});
