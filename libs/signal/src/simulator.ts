import { Random } from '#libs/learning';
import { SAMPLE_INTERVAL_MS, SAMPLES, type CaptureKind, type Motion, type Readings } from './signal.js';
import { drawTraits, vary, type Traits } from './simulated-traits.js';
import { STANDARD_GRAVITY } from './units.js';

export interface SimulatedPerson {
  /** The same arguments give the same capture, and any others a different one. It is never flat. */
  capture(kind: CaptureKind, occasion: { sitting: number; index: number }): Motion;
}

const WALKING_SHARE = 0.4;
const TAP_AT_SECONDS = 0.5;
/** The phone turns about the wrist, so a shake in m/s² comes with a turn in rad/s. */
const TURN_PER_SHAKE = 0.25;
const ACCELEROMETER_NOISE = 0.015;
const GYROSCOPE_NOISE = 0.003;
const AXES = [0, 1, 2];

function seeded(...keys: number[]): Random {
  return new Random(keys.reduce((state, key) => Math.floor(new Random(state ^ key).next() * 2 ** 32), 0x5eed));
}

/** The acceleration that tremor, steps and a tap give one axis of the phone, by the second. */
function shakeOf(traits: Traits, kind: CaptureKind, random: Random): (axis: number, seconds: number) => number {
  const walking = random.next() < WALKING_SHARE;
  const strideStart = random.between(0, 2 * Math.PI);
  const tremors = AXES.map((axis) =>
    [0.93, 1, 1.07].map((detune) => ({
      speed: 2 * Math.PI * traits.tremorHz * detune,
      size: traits.tremor[axis] * random.between(0.4, 0.8),
      phase: random.between(0, 2 * Math.PI),
    })),
  );
  return (axis, seconds) => {
    let shake = 0;
    for (const { speed, size, phase } of tremors[axis]) shake += size * Math.sin(speed * seconds + phase);
    if (walking) {
      const stride = strideStart + Math.PI * traits.stepHz * seconds;
      traits.gait.forEach(({ size, phase }, i) => (shake += size[axis] * Math.sin((i + 1) * stride + phase[axis])));
    }
    const sinceTap = seconds - TAP_AT_SECONDS;
    if (kind === 'tap' && sinceTap > 0) {
      const ring = Math.exp(-sinceTap / traits.tapSettlesIn) * Math.sin(2 * Math.PI * traits.tapHz * sinceTap);
      shake += traits.tap[axis] * ring;
    }
    return shake;
  };
}

function append(readings: Readings, t: number, values: number[]): void {
  const [x, y, z] = values.map((value) => Math.round(value * 1e4) / 1e4);
  readings.t.push(t);
  readings.x.push(x);
  readings.y.push(y);
  readings.z.push(z);
}

function record(traits: Traits, kind: CaptureKind, random: Random): Motion {
  const shake = shakeOf(traits, kind, random);
  const swayStart = AXES.map(() => random.between(0, 2 * Math.PI));
  const swaySpeed = 2 * Math.PI * traits.swayHz;
  const accelerometer: Readings = { t: [], x: [], y: [], z: [] };
  const gyroscope: Readings = { t: [], x: [], y: [], z: [] };

  for (let i = 0; i < SAMPLES; i++) {
    const t = Math.round((i * SAMPLE_INTERVAL_MS[kind] + random.next()) * 10) / 10;
    const sway = swayStart.map((start) => start + (swaySpeed * t) / 1000);
    const pitch = traits.pitch + traits.sway[0] * Math.sin(sway[0]);
    const roll = traits.roll + traits.sway[1] * Math.sin(sway[1]);
    const up = [-Math.cos(pitch) * Math.sin(roll), Math.sin(pitch), Math.cos(pitch) * Math.cos(roll)];
    const shakes = AXES.map((axis) => shake(axis, t / 1000));
    const push = (axis: number): number => STANDARD_GRAVITY * up[axis] + shakes[axis];
    const turn = (axis: number): number =>
      traits.sway[axis] * swaySpeed * Math.cos(sway[axis]) + TURN_PER_SHAKE * shakes[(axis + 2) % 3];
    append(
      accelerometer,
      t,
      AXES.map((axis) => push(axis) + ACCELEROMETER_NOISE * random.normal()),
    );
    append(
      gyroscope,
      t,
      AXES.map((axis) => turn(axis) + GYROSCOPE_NOISE * random.normal()),
    );
  }
  return { kind, convention: 'android', accelerometer, gyroscope };
}

/** An invented person, for demos, tests and benchmarks. How well they are told apart says nothing about real people. */
export function simulatePerson(seed: number): SimulatedPerson {
  const traits = drawTraits(seeded(seed));
  return {
    capture(kind, { sitting, index }) {
      const random = seeded(seed, sitting, index, SAMPLE_INTERVAL_MS[kind]);
      const now = vary(vary(traits, seeded(seed, sitting), 1), random, 1);
      return record({ ...now, pitch: Math.max(now.pitch, 0.25) }, kind, random);
    },
  };
}
