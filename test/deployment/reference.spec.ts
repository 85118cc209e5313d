import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { z } from 'zod';
import { clusterSettings } from '#libs/config';
import { Metrics } from '#libs/runtime';

import { read } from './support/tools.js';

const { properties: settings } = z.toJSONSchema(clusterSettings);

/** The cells of the first table under a heading of docs/operations.md. */
function table(heading: string): string[][] {
  const [rows] = /(^\|.*\n)+/m.exec(read('docs/operations.md').split(`\n## ${heading}\n`)[1]);
  return rows
    .trim()
    .split('\n')
    .slice(2)
    .map((row) =>
      row
        .split('|')
        .slice(1, -1)
        .map((cell) => cell.trim()),
    );
}

function defaultOf(name: string) {
  if (['WORKERS', 'CACHE_MB'].includes(name)) return expect.stringContaining('limit');
  const { success, data } = clusterSettings.shape[name].safeParse(undefined);
  if (!success) return 'required';
  return data === undefined ? '' : `\`${data}\``;
}

it('documents every setting, with the default and the description in the schema', () => {
  const rows = Object.entries(settings).map(([name, { description }]) => [`\`${name}\``, defaultOf(name), description]);
  expect(table('Settings')).toEqual(rows);
});

it('documents every metric', () => {
  const names = new Metrics().registry
    .getMetricsAsArray()
    .flatMap(({ name }) => /(?<=^motionauth_).*/.exec(name) ?? []);
  expect(
    table('Metrics')
      .map(([name]) => name.replaceAll('`', ''))
      .sort(),
  ).toEqual(names.sort());
});

it('lets the chart take every setting but the ports, with the same bounds and defaults', () => {
  const { properties, definitions } = JSON.parse(read('k8s/motionauth/values.schema.json'));
  const plain = definitions.settings.properties;
  const offered = [...Object.keys(plain), ...Object.keys(properties.secrets.properties), 'PORT', 'OPS_PORT'];
  expect(offered.sort()).toEqual(Object.keys(settings).sort());
  for (const name of Object.keys(plain)) expect(settings[name], name).toMatchObject(plain[name]);
  const { KAFKA_PARTITIONS, DRAIN_SECONDS } = parse(read('k8s/motionauth/values.yaml')).settings;
  expect([KAFKA_PARTITIONS, DRAIN_SECONDS]).toEqual([
    settings.KAFKA_PARTITIONS.default,
    settings.DRAIN_SECONDS.default,
  ]);
});
