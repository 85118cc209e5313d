import { Random } from '#libs/learning';
import type { DataSet, Sample } from '#libs/recordings';
import { axesOf, axis, SAMPLE_INTERVAL_MS, SAMPLES, toSignal, type Signal } from '#libs/signal';

const SLOW_INTERVAL_MS = 40;

/** Rotates by a unit quaternion. */
function rotated(signal: Signal, [w, i, j, k]: number[]): Signal {
  const rotation = [
    [1 - 2 * (j * j + k * k), 2 * (i * j - k * w), 2 * (i * k + j * w)],
    [2 * (i * j + k * w), 1 - 2 * (i * i + k * k), 2 * (j * k - i * w)],
    [2 * (i * k - j * w), 2 * (j * k + i * w), 1 - 2 * (i * i + j * j)],
  ];
  const result = new Float32Array(signal.length);
  for (let row = 0; row < axesOf(signal); row++) {
    const [a, b, c] = rotation[row % 3];
    const [x, y, z] = [0, 1, 2].map((offset) => axis(signal, row - (row % 3) + offset));
    result.set(
      x.map((_, t) => a * x[t] + b * y[t] + c * z[t]),
      row * SAMPLES,
    );
  }
  return result;
}

/** Each probe recording with the phone at a new, random angle. */
function turned(dataSet: DataSet): DataSet {
  const turn =
    (person: number) =>
    (sample: Sample): Sample => {
      const random = new Random(1000 * person + sample.sitting);
      const parts = [0, 1, 2, 3].map(() => random.normal());
      return {
        ...sample,
        signal: rotated(
          sample.signal,
          parts.map((part) => part / Math.hypot(...parts)),
        ),
      };
    };
  return { ...dataSet, people: dataSet.people.map((person, i) => ({ ...person, probe: person.probe.map(turn(i)) })) };
}

/** Every capture as a phone with no gyroscope would report it at 25 Hz. */
function slow(dataSet: DataSet): DataSet {
  const { kind } = dataSet;
  const step = SLOW_INTERVAL_MS / SAMPLE_INTERVAL_MS[kind];
  const thin = (sample: Sample): Sample => {
    const [x, y, z] = [0, 1, 2].map((index) => [...axis(sample.signal, index)].filter((_, t) => t % step === 0));
    const accelerometer = { t: x.map((_, i) => i * SLOW_INTERVAL_MS), x, y, z };
    return { ...sample, signal: toSignal({ kind, convention: 'android', accelerometer }) };
  };
  const people = dataSet.people.map(({ id, enrol, probe }) => ({ id, enrol: enrol.map(thin), probe: probe.map(thin) }));
  return { ...dataSet, axes: 3, people };
}

export const CONDITIONS = { turned, '25hz': slow };
