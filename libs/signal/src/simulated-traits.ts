import type { Random } from '#libs/learning';

type Vector = [number, number, number];

/** How one simulated person holds and moves a phone. Angles are in radians, accelerations in m/s². */
export interface Traits {
  pitch: number;
  roll: number;
  swayHz: number;
  sway: Vector;
  tremorHz: number;
  tremor: Vector;
  stepHz: number;
  /** Per harmonic of the stride: how hard it shakes each axis, and when. */
  gait: { size: Vector; phase: Vector }[];
  /** A tap pushes the phone, which rings in the hand and settles. */
  tap: Vector;
  tapHz: number;
  tapSettlesIn: number;
}

const vector = (draw: () => number): Vector => [draw(), draw(), draw()];

export function drawTraits(random: Random): Traits {
  const around = (typical: number, spread: number): number => typical * Math.exp(spread * random.normal());
  return {
    pitch: random.between(0.5, 1.1),
    roll: random.between(-0.3, 0.3),
    swayHz: random.between(0.3, 0.9),
    sway: vector(() => around(0.02, 0.4)),
    tremorHz: random.between(6, 11),
    tremor: vector(() => around(0.05, 0.5)),
    stepHz: random.between(1.55, 2.1),
    gait: [0.3, 0.9, 0.15, 0.3].map((typical) => ({
      size: vector(() => around(typical, 0.45)),
      phase: vector(() => random.between(0, 2 * Math.PI)),
    })),
    tap: [random.normal() * 0.5, random.normal() * 0.5, -around(1.5, 0.4)],
    tapHz: random.between(8, 18),
    tapSettlesIn: around(0.08, 0.3),
  };
}

/** The same person on another occasion; `amount` 1 is the change from one sitting to the next. */
export function vary(traits: Traits, random: Random, amount: number): Traits {
  const shift = (value: number, spread: number): number => value + amount * spread * random.normal();
  const scale = (value: number, spread: number): number => value * Math.exp(shift(0, spread));
  const scaleEach = ([x, y, z]: Vector): Vector => [scale(x, 0.15), scale(y, 0.15), scale(z, 0.15)];
  return {
    pitch: shift(traits.pitch, 0.05),
    roll: shift(traits.roll, 0.05),
    swayHz: scale(traits.swayHz, 0.12),
    sway: scaleEach(traits.sway),
    tremorHz: scale(traits.tremorHz, 0.03),
    tremor: scaleEach(traits.tremor),
    stepHz: scale(traits.stepHz, 0.025),
    gait: traits.gait.map(({ size, phase: [x, y, z] }) => ({
      size: scaleEach(size),
      phase: [shift(x, 0.15), shift(y, 0.15), shift(z, 0.15)],
    })),
    tap: scaleEach(traits.tap),
    tapHz: scale(traits.tapHz, 0.05),
    tapSettlesIn: scale(traits.tapSettlesIn, 0.1),
  };
}
