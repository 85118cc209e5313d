import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';

/** A folder with these files in it, for the length of the test. */
export function folderWith(files: Record<string, string | Uint8Array>): string {
  const folder = mkdtempSync(join(tmpdir(), 'motionauth-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** A table with one row every 20 ms. */
export function csv(header: string, row: (ms: number) => (number | string)[], seconds = 7): string {
  const cell = (value) => (typeof value === 'number' ? Number(value.toFixed(8)) : value);
  return (
    [
      header,
      ...Array.from({ length: 50 * seconds }, (_, i) =>
        row(20 * i)
          .map(cell)
          .join(),
      ),
    ].join('\n') + '\n'
  );
}

/** A made-up phone that rocks about its x axis, in m/s² and rad/s. */
export function pull(ms: number): number[] {
  const pitch = 0.8 + 0.3 * Math.sin(ms / 400);
  return [0, 9.8 * Math.sin(pitch), 9.8 * Math.cos(pitch)];
}
export const push = (ms: number) => [Math.sin(ms / 50), 0, 0.25];
export const total = (ms: number) => pull(ms).map((value, i) => value + push(ms)[i]);
export const turn = (ms: number) => [0.75 * Math.cos(ms / 400), 0.01, -0.02];
export const times = (values: number[], factor: number) => values.map((value) => value * factor);

export const PLAIN = csv('t_ms,ax,ay,az,gx,gy,gz', (ms) => [ms, ...total(ms), ...turn(ms)]);
