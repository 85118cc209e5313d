import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium, devices } from 'playwright-core';
import { simulatePerson } from '#libs/signal';

const executablePath = (process.env.PATH ?? '')
  .split(delimiter)
  .flatMap((directory) => ['chromium', 'chromium-browser'].map((name) => join(directory, name)))
  .find(existsSync);

export const chromiumMissing = executablePath ? undefined : 'chromium is not on the PATH';

export const launchChromium = () => chromium.launch({ executablePath });

/** A page at a phone's size. Its uncaught errors and refusals under the content policy gather in `errors`. */
export async function openPhone(browser, options = {}) {
  const context = await browser.newContext({ ...devices['Pixel 7'], ...options });
  await context.grantPermissions(['accelerometer', 'gyroscope']);
  const page = await context.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.text().includes('Content Security Policy') && errors.push(message.text()));
  return { context, page, errors };
}

let takes = 0;

/** Three seconds of a simulated person, in Android's units, never the same twice. */
export function takeOf(person: number) {
  const index = takes++;
  const { accelerometer, gyroscope } = simulatePerson(person).capture('open', { sitting: index % 4, index });
  const at = ({ x, y, z }, i) => ({ x: x[i], y: y[i], z: z[i] });
  return accelerometer.t.map((_, i) => ({ accelerometer: at(accelerometer, i), gyroscope: at(gyroscope, i) }));
}

/** Feeds Chromium's own emulated sensors in real time, from beneath the page. Resolves to the function that stops. */
export async function emulateSensors(page, nextTake) {
  const session = await page.context().newCDPSession(page);
  for (const type of ['accelerometer', 'linear-acceleration', 'gyroscope']) {
    await session.send('Emulation.setSensorOverrideEnabled', { enabled: true, type });
  }
  const set = (type, xyz) =>
    session.send('Emulation.setSensorOverrideReadings', { type, reading: { xyz } }).catch(() => {});
  let running = true;
  const feeding = (async () => {
    while (running && !page.isClosed()) {
      const [take, start] = [nextTake(), performance.now()];
      for (let i = 0; running && i < take.length; i = Math.floor((performance.now() - start) / 20)) {
        await Promise.all([
          set('linear-acceleration', { x: 0, y: 0, z: 0 }),
          set('accelerometer', take[i].accelerometer),
          set('gyroscope', take[i].gyroscope),
          sleep(20),
        ]);
      }
    }
  })();
  return () => ((running = false), feeding);
}

/** Dispatches a take as `devicemotion` events with their own timestamps, so that three seconds pass at once. */
export function fastForward(page, take) {
  return page.evaluate(
    (samples) => {
      const degrees = (radians) => (radians * 180) / Math.PI;
      for (const { accelerometer, gyroscope } of samples) {
        const rotationRate = { alpha: degrees(gyroscope.x), beta: degrees(gyroscope.y), gamma: degrees(gyroscope.z) };
        const event = new DeviceMotionEvent('devicemotion', {
          accelerationIncludingGravity: accelerometer,
          rotationRate,
        });
        globalThis.sensorClock = (globalThis.sensorClock ?? 0) + 20;
        dispatchEvent(Object.defineProperty(event, 'timeStamp', { value: globalThis.sensorClock }));
      }
    },
    [...take, take.at(-1)],
  );
}
