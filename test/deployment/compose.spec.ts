import { existsSync } from 'node:fs';
import { beforeAll, expect, it } from 'vitest';
import { describeWith } from '../support/skip.js';
import { missing, run } from './support/tools.js';

describeWith(missing('docker-compose'), 'docker-compose.yml', () => {
  let services;
  beforeAll(async () => {
    services = Object.values(JSON.parse(await run(['docker-compose', 'config', '--format', 'json'])).services);
  });

  it('publishes ports on loopback only', () => {
    const addresses = services.flatMap(({ ports = [] }) => ports.map(({ host_ip }) => host_ip));
    expect(new Set(addresses)).toEqual(new Set(['127.0.0.1']));
  });

  it('checks the health of all but the migration', () => {
    expect(services.filter(({ healthcheck }) => !healthcheck).map(({ command }) => command)).toEqual([['migrate']]);
  });

  // Docker would mount a new, empty folder in place of a missing file.
  it('mounts only files that exist', () => {
    const mounts = services.flatMap(({ volumes = [] }) => volumes.filter(({ type }) => type === 'bind'));
    expect(mounts).not.toEqual([]);
    expect(mounts.filter(({ source }) => !existsSync(source))).toEqual([]);
  });
});
