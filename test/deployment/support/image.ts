import { cpSync, mkdirSync, statSync } from 'node:fs';
import { basename, dirname, join, matchesGlob, relative, resolve } from 'node:path';
import { read, ROOT, run } from './tools.js';

export interface Image {
  /** Stands for `/`. */
  root: string;
  workdir: string;
  env: Record<string, string>;
  entrypoint: string[];
  user?: string;
}

const linesOf = (text: string) =>
  text
    .replaceAll('\\\n', '')
    .split('\n')
    .filter((line) => line && !line.startsWith('#'));

/** Of the patterns that match a path or a folder above it, the last decides. */
function isIgnored(path: string, patterns: string[]): boolean {
  const matches = (part: string, glob: string) =>
    part !== '.' && (matchesGlob(part, glob) || matches(dirname(part), glob));
  // Docker's `*` also matches names that begin with a dot.
  const last = patterns.findLast((pattern) => pattern === '*' || matches(path, pattern.replace(/^!/, '')));
  return last !== undefined && !last.startsWith('!');
}

/**
 * Follows the Dockerfile without a container engine. Each stage is a folder, and this machine stands in for the base
 * image. An instruction that it does not know is an error.
 */
export async function buildImage(folder: string): Promise<Image> {
  const stages = new Map<string, Image>();
  const patterns = linesOf(read('.dockerignore'));
  let stage: Image;
  const inside = (path: string, { root, workdir } = stage) => join(root, resolve(workdir, path));

  const instructions = {
    FROM(line: string) {
      const [parent, , name = 'final'] = line.split(' ');
      stage = {
        workdir: '/',
        env: {},
        entrypoint: [],
        ...structuredClone(stages.get(parent)),
        root: join(folder, name),
      };
      for (const path of ['/usr/local/bin', '.']) mkdirSync(inside(path), { recursive: true });
      stages.set(name, stage);
    },
    WORKDIR: (path: string) => mkdirSync(inside((stage.workdir = path)), { recursive: true }),
    COPY(line: string) {
      const from = stages.get(/--from=(\S+)/.exec(line)?.[1]);
      const sources = line.split(' ').filter((word) => !word.startsWith('--'));
      const target = inside(sources.pop());
      const filter = (path: string) =>
        Boolean(from) || !isIgnored(relative(ROOT, path) || '.', patterns) || path === resolve(ROOT);
      for (const source of sources.map((path) => (from ? inside(path, from) : resolve(ROOT, path)))) {
        const into = statSync(source).isDirectory() ? target : join(target, basename(source));
        cpSync(source, into, { recursive: true, verbatimSymlinks: true, filter });
      }
    },
    RUN(line: string) {
      // Without what `npm test` adds, which would lend the build the checkout's tools.
      const outside = Object.entries(process.env).filter(
        ([name]) => !/^(npm_(?!config_)|npm_config_local_prefix|NODE_ENV)/.test(name),
      );
      const PATH = process.env.PATH.split(':')
        .filter((path) => !path.includes('node_modules/.bin'))
        .join(':');
      const env = { ...Object.fromEntries(outside), PATH, npm_config_prefer_offline: 'true', ...stage.env };
      return run(['sh', '-c', line.replaceAll(' /', ` ${stage.root}/`)], { cwd: inside('.'), env });
    },
    ENV: (line: string) => Object.assign(stage.env, Object.fromEntries(line.split(' ').map((pair) => pair.split('=')))),
    USER: (user: string) => (stage.user = user),
    ENTRYPOINT: (line: string) => (stage.entrypoint = JSON.parse(line)),
    EXPOSE: () => undefined,
    CMD: () => undefined,
  };
  for (const line of linesOf(read('deploy/Dockerfile'))) {
    const [, name, rest] = /^(\w+) (.*)$/.exec(line);
    await instructions[name](rest);
  }
  return stage;
}
