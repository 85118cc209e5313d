import type { Convention, Motion, Readings } from './signal.js';

/** In m/s². */
export const STANDARD_GRAVITY = 9.80665;

/** What a convention's values are multiplied by to give Android's m/s² and rad/s. */
export const TO_ANDROID: Record<Convention, { acceleration: number; rotation: number }> = {
  android: { acceleration: 1, rotation: 1 },
  'core-motion': { acceleration: -STANDARD_GRAVITY, rotation: 1 },
  w3c: { acceleration: 1, rotation: Math.PI / 180 },
};

export function scaleReadings(readings: Readings, factor: number): Readings {
  if (factor === 1) return readings;
  const scale = (values: number[]): number[] => values.map((value) => value * factor);
  return { t: readings.t, x: scale(readings.x), y: scale(readings.y), z: scale(readings.z) };
}

/** The same motion in the `android` convention. Arrays that need no change are shared with the input. */
export function toAndroidUnits({ kind, convention, accelerometer, gyroscope, gravity }: Motion): Motion {
  const { acceleration, rotation } = TO_ANDROID[convention];
  return {
    kind,
    convention: 'android',
    accelerometer: scaleReadings(accelerometer, acceleration),
    ...(gyroscope && { gyroscope: scaleReadings(gyroscope, rotation) }),
    ...(gravity && { gravity: scaleReadings(gravity, acceleration) }),
  };
}
