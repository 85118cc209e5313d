import { Presets, SingleBar } from 'cli-progress';
import type { Progress } from '#libs/evaluation';

/** Shows a bar on stderr while `work` runs. Where stderr is no terminal, each stage gets one line instead. */
export async function withProgress<T>(work: (onProgress: Progress) => T | Promise<T>): Promise<T> {
  const format = '{stage} {bar} {value}/{total}, {duration_formatted} so far';
  const bar = new SingleBar({ format, barsize: 24, clearOnComplete: true, linewrap: true }, Presets.shades_classic);
  let current: string | undefined;
  try {
    return await work((stage, done, total) => {
      if (current === undefined) bar.start(total, done, { stage });
      if (stage !== current && !process.stderr.isTTY) console.error(`${stage}…`);
      current = stage;
      bar.setTotal(total);
      bar.update(done, { stage: stage.padEnd(20) });
      // The work blocks the event loop, so the bar's own timer would never draw it.
      if (process.stderr.isTTY) bar.render();
    });
  } finally {
    bar.stop();
  }
}
