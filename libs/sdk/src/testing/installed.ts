import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';

export const ROOT = fileURLToPath(new URL('../../../..', import.meta.url));

/** A partner's project, with the built package laid out in it as npm would. */
export class PartnerProject {
  readonly directory = mkdtempSync(join(tmpdir(), 'motionauth-partner-'));

  constructor() {
    const installed = join(this.directory, 'node_modules/motionauth');
    mkdirSync(installed, { recursive: true });
    for (const name of ['package.json', 'dist']) cpSync(join(ROOT, name), join(installed, name), { recursive: true });
    symlinkSync(join(ROOT, 'node_modules'), join(installed, 'node_modules'));
    this.write('package.json', '{ "type": "module" }');
  }

  write(name: string, text: string) {
    writeFileSync(join(this.directory, name), text);
    return join(this.directory, name);
  }

  /** For the browser, where a Node built-in is an error. */
  bundle(contents: string, options = {}) {
    const { outputFiles, metafile } = buildSync({
      stdin: { contents, resolveDir: this.directory },
      bundle: true,
      minify: true,
      format: 'esm',
      platform: 'browser',
      metafile: true,
      write: false,
      ...options,
    });
    return { code: outputFiles[0].text, inputs: Object.keys(metafile.inputs) };
  }

  dispose() {
    rmSync(this.directory, { recursive: true, force: true });
  }
}
