// Runs in Chromium, on the built SDK.
import { browserPlatform } from 'motionauth/browser';
import { MotionAuthDevice } from 'motionauth/device';
import { OfflineScorer } from 'motionauth/offline';
import type { Capture } from '#libs/contracts';
import { medianMilliseconds, millisecondsOf } from './timing.js';

interface Terms {
  url: string;
  token: string;
  signingKey: string;
  captures: Capture[];
}

async function bench({ url, token, signingKey, captures }: Terms): Promise<(string | number)[][]> {
  const getToken = (): Promise<string> => Promise.resolve(token);
  const platform = browserPlatform();
  const device = new MotionAuthDevice({ url, userId: 'user-0', deviceId: 'phone', getToken, platform, kinds: [] });
  await device.grantConsent();
  const offline = new OfflineScorer(device, { signingKey });
  const score = async (count: number): Promise<void> => {
    const { risk, reasons } = await offline.score(captures.slice(0, count));
    if (risk === null) throw new Error(`No offline answer: ${reasons.join()}`);
  };
  return [
    ['Chromium: download, verify, store and ready the model', await millisecondsOf(() => offline.refresh()), ''],
    ['Chromium: the first offline score', await millisecondsOf(() => score(1)), ''],
    ['Chromium: the next five', await medianMilliseconds(5, () => score(1)), ''],
    [
      'Chromium: later ones, of 1 capture and of 10',
      await medianMilliseconds(101, () => score(1)),
      await medianMilliseconds(101, () => score(10)),
    ],
  ];
}

export type PhoneBench = typeof bench;
Object.assign(globalThis, { bench });
