import { statSync } from 'node:fs';
import { join } from 'node:path';
import { history } from '../../test/support/partner.js';
import { until } from '../../test/support/servers.js';
import { addClones, anyOf, ORIGINALS, scoreCall, uploadCall } from './fleet.js';
import { atRate, describeOutcomes, saturate, type Call } from './load.js';
import { printTable } from './report.js';
import { residentMegabytes, type Rig } from './rig.js';
import { capturesCounted, LOAD_HEADER, loadRow } from './throughput.js';

const PROFILES = 2000;

/** Ten times the connections that saturate the service, for scores and for uploads at once. */
export async function overload(rig: Rig): Promise<void> {
  await rig.partner.enrol(ORIGINALS);
  await addClones(rig, 0, PROFILES);
  const score = (): Call => scoreCall(rig, anyOf(PROFILES));
  await saturate(3, 64, score);
  const before = await atRate(5, 100, score);
  const counted = await capturesCounted(rig);

  const peaks = rig.processes.map(() => 0);
  const watch = setInterval(() => {
    rig.processes.forEach((service, i) => (peaks[i] = Math.max(peaks[i], residentMegabytes(service))));
  }, 250);
  const [scores, uploads] = await Promise.all([
    saturate(15, 640, score),
    saturate(15, 160, () => uploadCall(rig, `uploader-${anyOf(200)}`, 10)),
  ]);
  const accepted = 10 * uploads.latencies.length;
  await until(
    'every accepted capture is stored',
    async () => (await capturesCounted(rig)) >= counted + accepted,
    300_000,
  );
  clearInterval(watch);

  printTable(`Overload on ${rig.name}`, LOAD_HEADER, [
    loadRow('Scores before', before),
    loadRow('Scores on 640 connections', scores),
    loadRow('Uploads on 160 more', uploads),
    loadRow('Scores after', await atRate(5, 100, score)),
  ]);
  printTable(
    'Peak memory',
    ['Process', 'Resident (MB)'],
    rig.processes.map(({ args }, i) => [args[0], peaks[i]]),
  );
}

/** Steady scores, uploads and enrolments on `serve`, watching for anything that grows. */
export async function soak(rig: Rig, { minutes }: { minutes: number }): Promise<void> {
  await rig.partner.enrol(ORIGINALS);
  await addClones(rig, 0, PROFILES);
  const [serve] = rig.processes;
  const rows = [];
  for (let minute = 1; minute <= minutes; minute++) {
    // Clones cannot be retrained, so the population must stay as it is: one user enrols anew, and uploaders never do.
    await rig.partner.call('POST', '/v1/users/returning/devices/phone/reset');
    await rig.partner.upload('returning', history(ORIGINALS, 40));
    const [scores, uploads] = await Promise.all([
      atRate(60, 50, () => scoreCall(rig, anyOf(PROFILES))),
      atRate(60, 5, () => uploadCall(rig, `uploader-${anyOf(ORIGINALS)}`, 5)),
    ]);
    const megabytes = async (name: string): Promise<number> => (await serve.metric(name)) / 1e6;
    rows.push([
      minute,
      residentMegabytes(serve),
      await megabytes('nodejs_heap_size_used_bytes'),
      await megabytes('nodejs_external_memory_bytes'),
      await serve.metric('process_open_fds'),
      statSync(join(rig.data ?? '', 'log.mdb')).size / 1e6,
      `${describeOutcomes(scores)}, ${describeOutcomes(uploads)}`,
    ]);
  }
  printTable(
    'Soak (MB)',
    ['Minute', 'Resident', 'Heap', 'Buffers and wasm', 'Open files', 'Log file', 'Answers'],
    rows,
  );
}
