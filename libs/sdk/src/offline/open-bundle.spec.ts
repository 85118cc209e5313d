import { generateKeyPairSync, sign } from 'node:crypto';
import fc from 'fast-check';
import { pack } from 'msgpackr';
import { expect, it } from 'vitest';
import { fusedScorer } from '#libs/recipes';
import { BundleError, openBundle } from './open-bundle.js';

const keys = generateKeyPairSync('ed25519');
const profile = { userId: 'user', deviceId: 'phone', kind: 'open' };
const expected = { ...profile, publicKey: Buffer.from(keys.publicKey.export({ format: 'jwk' }).x, 'base64url') };
const terms = { format: 1, recipeVersion: fusedScorer.version, ...profile };

const signed = (content, key = keys.privateKey) => Buffer.concat([sign(null, content, key), content]);
const genuine = signed(pack(terms));

function refusalOf(bytes) {
  try {
    return void openBundle(bytes, expected);
  } catch (error) {
    if (error instanceof BundleError) return error.reason;
    throw error;
  }
}

const holds = (arbitrary, check) => fc.assert(fc.property(arbitrary, check), { seed: 1, numRuns: 100 });

it('opens what the pinned key signed for this profile, and nothing that another key signed', () => {
  expect(openBundle(genuine, expected)).toEqual(terms);
  expect(refusalOf(signed(pack(terms), generateKeyPairSync('ed25519').privateKey))).toBe('bad-signature');
});

it.each([
  [{ userId: 'another' }, 'wrong-profile'],
  [{ deviceId: 'tablet' }, 'wrong-profile'],
  [{ kind: 'tap' }, 'wrong-profile'],
  [{ format: 2 }, 'unknown-format'],
  [{ recipeVersion: fusedScorer.version + 1 }, 'unknown-format'],
])('refuses a signed bundle with %j', (change, reason) => {
  expect(refusalOf(signed(pack({ ...terms, ...change })))).toBe(reason);
});

it('refuses any bytes, and any change to a genuine bundle', () => {
  const position = fc.nat(genuine.length - 1);
  const damaged = fc.oneof(
    fc.uint8Array({ maxLength: 300, size: 'max' }),
    position.map((length) => genuine.subarray(0, length)),
    fc.uint8Array({ minLength: 1 }).map((tail) => Buffer.concat([genuine, tail])),
    fc.tuple(position, fc.nat(7)).map(([at, bit]) => genuine.map((byte, i) => (i === at ? byte ^ (1 << bit) : byte))),
  );
  holds(damaged, (bytes) => refusalOf(bytes) === 'bad-signature');
});

it('refuses anything else that was signed', () => {
  const content = fc.oneof(
    fc.uint8Array({ minLength: 1 }),
    fc.anything({ withTypedArray: true }).map((value) => pack(value)),
  );
  holds(content, (bytes) => refusalOf(signed(bytes)) === 'unknown-format');
});
