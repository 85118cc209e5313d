import { afterAll, beforeAll, expect, it, vi } from 'vitest';
import { RULES, startPrometheus } from './deployment/support/prometheus.js';
import { missing, read, run, temporaryFolders } from './deployment/support/tools.js';
import { Cluster, clusterMissing, SERVICES } from './support/cluster.js';
import { captures, eventually, history, profile, type Partner } from './support/partner.js';
import { describeWith } from './support/skip.js';

vi.setConfig({ testTimeout: 300_000, hookTimeout: 600_000 });

const folder = temporaryFolders();

const dashboard = JSON.parse(read('k8s/motionauth/files/dashboard.json'));
const PANEL_QUERIES: string[] = dashboard.panels
  .flatMap(({ targets = [] }) => targets)
  .map(({ expr }) => expr.replaceAll('$job', 'motionauth').replaceAll('$__rate_interval', '10m'));

/** Every metric that a query reads: a name with matchers, or one with an underscore that is not a function. */
const selectorsOf = (query: string): string[] =>
  query.replace(/\b(by|on) \(.*?\)|group_left/g, '').match(/\b[a-z][\w:]*\{.*?\}|\b[a-z][\w:]*_[\w:]*\b(?!\()/gi);

describeWith([...clusterMissing, ...missing('prometheus', 'promtool')], 'Prometheus on the running pipeline', () => {
  let cluster: Cluster, prometheus, partner: Partner;

  const scrape = async (name: string) => (await fetch(`${cluster.services[name][0].opsUrl}/metrics`)).text();
  const firing = async () =>
    (await prometheus.query('ALERTS')).map(({ metric }) => `${metric.alertname} ${metric.component ?? metric.topic}`);

  /** All that a user does once enrolled, and some mistakes that put the user's name in the path. */
  async function visit(person: number) {
    const user = `user-${person}`;
    await partner.upload(user, captures(person, 12), false);
    await partner.settled(user, 32);
    for (const scored of [person, person + 1]) {
      const { scoreId } = await partner.score(user, captures(scored, 1));
      await partner.ok('GET', `${profile(user)}/scores/${scoreId}`);
      await partner.feedback(user, scoreId, true);
    }
    await partner.score(`unknown-${person}`, captures(person, 1));
    await partner.call('GET', `/nowhere/${user}`);
    await partner.as('wrong').call('GET', profile(user));
    await cluster.drained();
  }

  beforeAll(async () => {
    // With no window of trust, unverified captures go through label refactoring.
    cluster = await Cluster.start({ settings: { MOTIONAUTH_TRUST_WINDOW_HOURS: '0' } });
    prometheus = await startPrometheus(folder(), (name) => new URL(cluster.services[name][0].opsUrl).host);
    partner = await cluster.partner('acme');
    await partner.enrol(10, 20);
    await partner.scoreUntil('owner', 'user-9', 9);
    await visit(0);
  });
  afterAll(() => Promise.all([prometheus?.close(), cluster?.close()]));

  it("finds that every service follows Prometheus's conventions, and sets none of a target's labels", async () => {
    for (const name of SERVICES) {
      const input = await scrape(name);
      await run(['promtool', 'check', 'metrics'], { input });
      expect(input).not.toMatch(/[{,](job|instance|component|namespace|pod|service)=/);
    }
  });

  it('sees the same series after more users, and no name in any label', async () => {
    const series = async () =>
      (await Promise.all(SERVICES.map(scrape)))
        .join('')
        .match(/^motionauth_\S+/gm)
        .sort();
    const before = await series();
    await partner.upload('user-10', history(10, 20));
    await partner.settled('user-10', 20);
    for (const person of [1, 2, 10]) await visit(person);
    const after = await series();
    // A rollout's first batch may come at any time. Topics are a fixed set.
    const steady = (all: string[]) => all.filter((name) => !name.includes('population.rollout'));
    expect(steady(after)).toEqual(steady(before));
    expect(after.join()).not.toMatch(/acme|user-|unknown-\d|phone|nowhere/);
  });

  it('has a number to show for every query of the dashboard', async () => {
    const hasNumber = async (query: string) => (await prometheus.query(query)).some(({ value }) => value[1] !== 'NaN');
    await eventually(async () => {
      const blank = [];
      for (const query of PANEL_QUERIES) if (!(await hasNumber(query)) && !query.includes('ALERTS')) blank.push(query);
      expect(blank).toEqual([]);
    }, 30_000);
    const [, metric, label] = /^label_values\((\w+), (\w+)\)$/.exec(dashboard.templating.list[1].query);
    expect(await prometheus.api(`label/${label}/values`, { 'match[]': metric })).toEqual(['motionauth']);
  });

  it('evaluates every rule, and finds series for all that the rules and the dashboard select', async () => {
    const evaluated = (await prometheus.api('rules')).groups.flatMap(({ rules }) => rules);
    expect(evaluated.map(({ health }) => health)).toEqual(RULES.map(() => 'ok'));
    const unmatched = [];
    for (const selector of new Set([...RULES.map(({ expr }) => expr), ...PANEL_QUERIES].flatMap(selectorsOf)))
      if ((await prometheus.query(selector)).length === 0) unmatched.push(selector);
    // Nothing here has failed or alerted, runs as `serve`, or has had 100 scores.
    const expected = /status=~"5\.\."|^ALERTS|component="serve"|^recipe:motionauth_risk:mean1h\b/;
    expect(unmatched.filter((selector) => !expected.test(selector))).toEqual([]);
  });

  it('alerts when denoise is stopped and captures wait, and stops once it is back', async () => {
    const [denoise] = cluster.services.denoise;
    const alerts = ['MotionauthConsumerLagging captures.raw', 'MotionauthServiceDown denoise'];
    const raised = async () => (await firing()).filter((alert) => /ServiceDown|Lag/.test(alert)).sort();
    await eventually(async () => expect(await raised()).toEqual([]));
    await denoise.kill('SIGTERM');
    await partner.upload('user-3', captures(3, 1));
    await eventually(async () => expect(await raised()).toEqual(alerts), 150_000);
    await denoise.start({ MOTIONAUTH_OPS_PORT: new URL(denoise.opsUrl).port });
    await eventually(async () => expect(await raised()).toEqual([]));
  });
});
