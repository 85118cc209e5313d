import { evenlySpaced } from '#libs/learning';
import { axesOf, type Axes, type Convention } from '#libs/signal';
import { FULL_CAPTURES, isForgotten, MIN_TRUSTED_CAPTURES, type Profile, type StoredCapture } from '#libs/store';

/** Even a profile that is full of trusted captures keeps some recent untrusted ones, to follow slow change. */
const MIN_UNTRUSTED_ROOM = 100;

export interface Shortlist {
  trusted: StoredCapture[];
  untrusted: StoredCapture[];
  axes: Axes;
  convention: Convention;
}

/** The gyroscope counts if most trusted captures have one, and enough of them to train on. */
function axesFor(trusted: StoredCapture[]): Axes {
  const withGyroscope = trusted.filter(({ signal }) => axesOf(signal) === 6).length;
  return withGyroscope >= Math.max(MIN_TRUSTED_CAPTURES, trusted.length / 2) ? 6 : 3;
}

/** What a profile keeps of its captures, oldest first. Less trusted captures never push out more trusted ones. */
export function shortlist(profile: Profile, oldestFirst: StoredCapture[]): Shortlist {
  const remembered = oldestFirst.filter(({ receivedAt }) => !isForgotten(profile, receivedAt));
  const withTrust = (level: StoredCapture['trust']): StoredCapture[] =>
    remembered.filter(({ trust }) => trust === level);
  const verified = evenlySpaced(withTrust('verified'), FULL_CAPTURES);
  const kept = new Set([...verified, ...evenlySpaced(withTrust('early'), FULL_CAPTURES - verified.length)]);
  const trusted = remembered.filter((capture) => kept.has(capture));
  const untrusted = withTrust('untrusted').slice(-Math.max(MIN_UNTRUSTED_ROOM, FULL_CAPTURES - trusted.length));
  return { trusted, untrusted, axes: axesFor(trusted), convention: trusted.at(-1)?.convention ?? 'android' };
}
