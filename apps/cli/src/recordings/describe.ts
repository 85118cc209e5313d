import type { RecordedCapture, Recording } from '#libs/recordings';

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

export function describeRecording({ path, format, captures, notes }: Recording): string {
  const { kind, gyroscope } = captures[0].capture;
  const held = `${counted(captures.length, `${kind} capture`)} ${gyroscope ? 'with' : 'without'} gyroscope`;
  const discarded = (['flat', 'constant'] as const).flatMap((reason) => {
    const count = captures.filter(({ unusable }) => unusable === reason).length;
    return count === 0 ? [] : `${count === captures.length ? 'all' : count} discarded as ${reason}`;
  });
  return [`${path}: ${[format, held, ...discarded].join(', ')}`, ...notes].join('\n  ');
}

export function describeCapture({ capture: { id, accelerometer }, offsetMs, unusable }: RecordedCapture): string {
  const start = `${(offsetMs / 1000).toFixed(1).padStart(6)} s`;
  return `  ${id}  ${start}  ${counted(accelerometer.t.length, 'reading')}  ${unusable ?? 'usable'}`;
}
