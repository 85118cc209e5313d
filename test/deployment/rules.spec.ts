import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { describeWith } from '../support/skip.js';
import { missing, read, run } from './support/tools.js';
import { RULES } from './support/prometheus.js';

const TESTS = 'test/deployment/rules.test.yaml';
const alerts = RULES.filter(({ alert }) => alert);
const names = alerts.map(({ alert }) => alert);

it('has, for each alert, a test in which it fires and one in which it does not', () => {
  const checks = parse(read(TESTS)).tests.flatMap((test) => test.alert_rule_test);
  const tested = (fires: boolean) =>
    new Set(checks.filter((check) => 'exp_alerts' in check === fires).map(({ alertname }) => alertname));
  expect([tested(true), tested(false)]).toEqual([new Set(names), new Set(names)]);
});

it('links each alert to its entry in the runbook', () => {
  expect(read('docs/runbook.md').match(/(?<=^### ).*/gm)).toEqual(names);
  for (const { alert, annotations } of alerts)
    expect(annotations.runbook_url).toBe(`docs/runbook.md#${alert.toLowerCase()}`);
});

describeWith(missing('promtool'), 'the alert rules', () => {
  it('pass their unit tests', async () => expect(await run(['promtool', 'test', 'rules', TESTS])).toContain('SUCCESS'));
});
