import { statSync } from 'node:fs';
import { join } from 'node:path';
import { history } from '../../test/support/partner.js';
import { addClones, anyOf, enrolOriginals, ORIGINALS, scoreCall, uploadCall } from './fleet.js';
import { atRate, describeOutcomes, LOAD_HEADER, loadRow, saturate, type Call } from './load.js';
import { allStored, capturesCounted } from './progress.js';
import { printTable } from './report.js';
import { peakMegabytes, residentMegabytes, type Rig } from './rig.js';

const PROFILES = 2000;

/** Ten times the connections that saturate the service, for scores and for uploads at once. */
export async function overload(rig: Rig): Promise<void> {
  await enrolOriginals(rig);
  await addClones(rig, 0, PROFILES);
  const score = (): Call => scoreCall(rig, anyOf(PROFILES));
  await saturate(3, 64, score);
  const before = await atRate(5, 100, score);
  const counted = await capturesCounted(rig);

  const flood = Promise.all([
    saturate(15, 640, score),
    saturate(15, 160, () => uploadCall(rig, `uploader-${anyOf(200)}`, 10)),
  ]);
  const peaks = await peakMegabytes(rig.processes, async () => {
    const [, { latencies }] = await flood;
    await allStored(rig, counted + 10 * latencies.length);
  });
  const [scores, uploads] = await flood;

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
  await enrolOriginals(rig);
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
