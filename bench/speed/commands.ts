import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { simulatePerson } from '#libs/signal';
import { motionauth } from '../../test/support/cli.js';
import { ORIGINALS } from './fleet.js';
import { printTable } from './report.js';
import { TENANT, type Rig } from './rig.js';
import { medianMilliseconds, millisecondsOf } from './timing.js';

const CAPTURE_MS = 3000;
let sittings = 0;

/** A plain CSV of a simulated person, never the same twice. */
function writeRecording(path: string, person: number, captures: number): string {
  const [simulated, sitting] = [simulatePerson(person), sittings++];
  const lines = Array.from({ length: captures }, (_, index) => {
    const { accelerometer, gyroscope = accelerometer } = simulated.capture('open', { sitting, index });
    const columns = [accelerometer, gyroscope].flatMap(({ x, y, z }) => [x, y, z]);
    return accelerometer.t.map((t, i) => [index * CAPTURE_MS + t, ...columns.map((values) => values[i])].join());
  });
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, ['t_ms,ax,ay,az,gx,gy,gz', ...lines.flat()].join('\n'));
  return path;
}

function writeDataSet(folder: string, people: number, capturesEach: number): string {
  for (let person = 0; person < people; person++) {
    for (const name of ['enrol/a', 'enrol/b', 'enrol/c', 'probe/d']) {
      writeRecording(join(folder, `person-${person}`, `${name}.csv`), person, capturesEach / 4);
    }
  }
  return folder;
}

/** The commands that read files, on a usual input and on ten times that. */
async function withFiles({ partner }: Rig, folder: string): Promise<(string | number)[][]> {
  const onRecording = (command: string, url: string, user: string, captures: number): string[] => {
    const file = writeRecording(join(folder, `${sittings}.csv`), 0, captures);
    return [command, file, '--url', url, '--key', partner.key, '--user', user];
  };
  const evaluate = (people: number, each: number, ...flags: string[]): string[] => {
    return ['evaluate', writeDataSet(join(folder, `set-${sittings}`), people, each), ...flags];
  };
  const report = ['--report', join(folder, 'report.html')];
  const cases: [string, (times: number) => string[]][] = [
    ['import, 10 minutes', (times) => onRecording('import', partner.url, 'importer', 200 * times)],
    ['score, 1 minute', (times) => onRecording('score', partner.scoringUrl, 'user-0', 20 * times)],
    ['evaluate, 20 people; more captures than 40 each', (times) => evaluate(20, 40 * times)],
    ['evaluate, 40 captures each; more people than 20', (times) => evaluate(20 * times, 40)],
    ['evaluate --report; more captures', (times) => evaluate(20, 40 * times, ...report)],
  ];
  const rows = [];
  for (const [name, argumentsAt] of cases) {
    const [usual, large] = [argumentsAt(1), argumentsAt(10)];
    rows.push([name, await millisecondsOf(() => motionauth(usual)), await millisecondsOf(() => motionauth(large))]);
  }
  return rows;
}

export async function commands(rig: Rig): Promise<void> {
  await rig.partner.enrol(ORIGINALS);
  const folder = mkdtempSync(join(tmpdir(), 'motionauth-bench-'));
  const rows = await withFiles(rig, folder).finally(() => rmSync(folder, { recursive: true }));
  const quick: [string, () => Promise<unknown>][] = [
    ['--help', () => motionauth(['--help'])],
    ['keys create', () => rig.cli('keys', 'create', '--tenant', TENANT)],
    ['tenants list', () => rig.cli('tenants', 'list')],
    ['dead-letters list', () => rig.cli('dead-letters', 'list')],
    ...(rig.cluster ? [['migrate', () => rig.cli('migrate')] as [string, () => Promise<unknown>]] : []),
  ];
  for (const [name, run] of quick) rows.push([name, await medianMilliseconds(3, run), '']);
  for (const service of rig.processes) {
    await service.kill('SIGTERM');
    rows.push([`${service.args[0]}, until it listens`, await millisecondsOf(() => service.start()), '']);
  }
  rows.push(['demo', await millisecondsOf(() => motionauth(['demo'])), '']);
  printTable('Commands, with start-up (ms)', ['Command', 'Usual', 'Ten times that'], rows);
}
