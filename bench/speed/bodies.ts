import { simulatePerson } from '#libs/signal';

const templates = new Map<number, { readings: number[]; before: string; after: string }>();
let serial = 0;

/** Chooses which of a person's simulated captures `freshCapture` varies. */
export function useTake(person: number, index: number): void {
  const motion = simulatePerson(person).capture('open', { sitting: 1, index });
  const { x } = motion.accelerometer;
  const marked = { ...motion, accelerometer: { ...motion.accelerometer, x: ['HERE', ...x.slice(24)] } };
  const [before, after] = JSON.stringify(marked).slice(1).split('"HERE"');
  templates.set(person, { readings: x.slice(0, 24), before, after });
}

/**
 * The JSON of a simulated person's capture, with an id and values that no other has, so that none is a replay.
 * Only a few readings are written anew, which leaves the cores to the service.
 */
export function freshCapture(person: number): string {
  const template = templates.get(person);
  if (!template) throw new Error(`No take is chosen for person ${person}`);
  const { readings, before, after } = template;
  const shaken = readings.map((value) => Math.round(1e4 * value + 1000 * (Math.random() - 0.5)) / 1e4);
  return `{"id":"load-${serial++}","capturedAt":"${new Date().toISOString()}",${before}${shaken.join()}${after}`;
}

export function bodyOf(person: number, captures: number): string {
  return `{"captures":[${Array.from({ length: captures }, () => freshCapture(person)).join()}]}`;
}
