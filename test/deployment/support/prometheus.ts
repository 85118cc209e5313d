import { spawn } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse, stringify } from 'yaml';
import { end, freePort, owned, until } from '../../support/servers.js';
import { read } from './tools.js';

const RULE_FILE = read('k8s/motionauth/files/rules.yaml');

export const RULES = parse(RULE_FILE).groups.flatMap(({ rules }) => rules);

/** Compose's Prometheus, scraping every second. The rules differ only in that none waits out its `for`. */
export async function startPrometheus(folder: string, targetOf: (component: string) => string) {
  const config = parse(read('deploy/prometheus.yml'));
  config.global = { scrape_interval: '1s', evaluation_interval: '2s' };
  for (const entry of config.scrape_configs[0].static_configs) entry.targets = [targetOf(entry.labels.component)];
  writeFileSync(join(folder, 'prometheus.yml'), stringify(config));
  writeFileSync(join(folder, 'rules.yaml'), RULE_FILE.replaceAll(/^ +for: .*\n/gm, ''));

  const address = `127.0.0.1:${await freePort()}`;
  const flags = ['--config.file=prometheus.yml', '--storage.tsdb.path=data', `--web.listen-address=${address}`];
  const child = owned(spawn('prometheus', flags, { cwd: folder, stdio: 'ignore' }));
  await until('Prometheus is ready', async () => (await fetch(`http://${address}/-/ready`)).ok);

  async function api(path: string, parameters = {}) {
    const { data, error } = await (
      await fetch(`http://${address}/api/v1/${path}?${new URLSearchParams(parameters)}`)
    ).json();
    if (error) throw new Error(`${error}: ${JSON.stringify(parameters)}`);
    return data;
  }
  return { api, query: async (query: string) => (await api('query', { query })).result, close: () => end(child) };
}
