import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { simulatePerson } from '#libs/signal';
import { profile } from './support/partner.js';
import { motionauth } from './support/cli.js';
import { Serve } from './support/serve.js';

const serve = new Serve();
afterAll(() => serve.dispose());

/** Writes one sitting of a simulated person as a plain CSV of back-to-back captures. */
function record(name: string, person: number, sitting: number, captures: number) {
  const rows = Array.from({ length: captures }, (_, index) => {
    const { accelerometer: a, gyroscope: g } = simulatePerson(person).capture('open', { sitting, index });
    return a.t.map((_, i) => [3000 * index + 20 * i, a.x[i], a.y[i], a.z[i], g.x[i], g.y[i], g.z[i]].join());
  });
  const path = join(serve.data, 'files', name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, ['t_ms,ax,ay,az,gx,gy,gz', ...rows.flat()].join('\n'));
  return path;
}

describe('import and score', () => {
  const user = 'Zoë / #1';
  let partner;
  const run = (...args) => motionauth([...args, '--url', serve.url, '--user', user], { MOTIONAUTH_KEY: partner.key });

  beforeAll(async () => {
    partner = await (await serve.start()).partner('acme', '--sandbox');
    await partner.enrol(10);
  });

  it('sends nothing if one of the files is bad', async () => {
    const good = record('good.csv', 50, 0, 2);
    writeFileSync(`${good}.bad.csv`, readFileSync(good, 'utf8').replace('\n40,', '\nforty,'));
    await expect(run('import', good, `${good}.bad.csv`, '--verified')).rejects.toThrow(/bad.csv, line 4/);
    expect((await partner.call('GET', profile(user))).status).toBe(404);
  });

  it('enrols from a folder, counts a second import once, and scores other recordings', async () => {
    const [first] = [0, 1, 2, 3].map((sitting) => record(`enrol/${sitting}.csv`, 50, sitting, 10));
    expect(await run('import', dirname(first), '--verified')).toContain('Uploaded 40 captures');
    await run('import', first, '--verified');
    expect((await partner.settled(user, 40)).state).toBe('ready');

    const answers = await run('score', record('owner.csv', 50, 4, 12), record('other.csv', 51, 4, 12), first);
    expect(answers.split('\n')).toEqual([
      expect.stringMatching(/owner.csv: owner \(risk 0\.\d+, 10 captures\)/),
      expect.stringMatching(/other.csv: other/),
      expect.stringMatching(/0.csv: (other|inconclusive).*replay/),
    ]);
  });

  it('fails with the cause when the key is wrong or the service is down', async () => {
    const path = record('later.csv', 50, 5, 1);
    await expect(run('score', path, '--key', 'wrong')).rejects.toThrow(/error: .*key/i);
    await serve.kill('SIGTERM');
    await expect(run('score', path)).rejects.toThrow(/No answer could be had/);
  });
});

it('evaluates a data set, and writes the scores and the report', async () => {
  for (let person = 0; person < 12; person++) {
    for (const [sitting, side] of ['enrol', 'enrol', 'probe'].entries()) {
      record(`set/p${person}/${side}/${sitting}.csv`, person, sitting, 10);
    }
  }
  const [set, scores, report] = ['set', 'out/scores.csv', 'out/report.html'].map((name) =>
    join(serve.data, 'files', name),
  );
  const outputs = ['--scores', scores, '--report', report, '--json'];
  const { rates, fused } = JSON.parse(await motionauth(['evaluate', set, '--enrolment-sizes', 'none', ...outputs]));
  expect(rates).toMatchObject({ ownerTrials: 120, strangerTrials: 600 });
  expect(rates.equalErrorRate).toBeLessThan(0.25);
  expect(fused.map(({ captures }) => captures)).toEqual([2, 3, 5, 10]);
  expect(readFileSync(scores, 'utf8').trim().split('\n')).toHaveLength(721);
  expect(readFileSync(report, 'utf8')).toContain('<h1>fused on set</h1>');
});
