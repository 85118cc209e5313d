import { MotionAuthClient, type ProfileClient } from '#libs/sdk';
import type { RecordingOptions } from './options.js';

/** Nobody's sign-in waits on this command, so it is patient with a model that has yet to be loaded. */
const SCORE_TIMEOUT_MS = 30_000;

export function profileAt({ url, key, user, device }: RecordingOptions): ProfileClient {
  if (user === undefined) throw new Error('Say whose profile it is with --user.');
  if (!key) throw new Error('Give an API key in MOTIONAUTH_KEY or with --key. "motionauth keys create" makes one.');
  return new MotionAuthClient({ url, apiKey: key, scoreTimeoutMs: SCORE_TIMEOUT_MS }).profile(user, device);
}
