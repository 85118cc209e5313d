import type { MotionSource, Reading } from '../device/platform.js';

/** An iPad calls itself a Mac. `requestPermission` tells nothing, since Chrome has it too. */
function isIos({ userAgent, maxTouchPoints }: Navigator): boolean {
  return /iPhone|iPad|iPod/.test(userAgent) || (userAgent.includes('Macintosh') && maxTouchPoints > 1);
}

async function requestAccess(): Promise<boolean> {
  // Absent on a page that is not served over HTTPS.
  if (typeof DeviceMotionEvent === 'undefined') return false;
  const gate = DeviceMotionEvent as { requestPermission?: () => Promise<string> };
  // It rejects when a prompt is needed and the user has not just touched the page.
  return !gate.requestPermission || (await gate.requestPermission().catch(() => 'denied')) === 'granted';
}

/** The browser's `devicemotion` events. */
export function deviceMotion(): MotionSource {
  return {
    convention: 'w3c',
    requestAccess,
    subscribe(onReading) {
      // WebKit on iOS keeps Core Motion's sign, which is the opposite of the standard's.
      const sign = isIos(navigator) ? -1 : 1;
      const listener = ({
        timeStamp: t,
        accelerationIncludingGravity: pull,
        rotationRate,
      }: DeviceMotionEvent): void => {
        const tell = (sensor: Reading['sensor'], scale: number, [x, y, z]: (number | null)[]): void => {
          if (x !== null && y !== null && z !== null)
            onReading({ sensor, t, x: scale * x, y: scale * y, z: scale * z });
        };
        // Here alpha, beta and gamma are about x, y and z, unlike the angles of `deviceorientation`.
        if (rotationRate) tell('gyroscope', 1, [rotationRate.alpha, rotationRate.beta, rotationRate.gamma]);
        if (pull) tell('accelerometer', sign, [pull.x, pull.y, pull.z]);
      };
      addEventListener('devicemotion', listener);
      return { setInterval: () => undefined, stop: () => removeEventListener('devicemotion', listener) };
    },
  };
}
