import fc from 'fast-check';
import { expect, it } from 'vitest';
import { MAX_UNTRUSTED_SHARE, trainingSet } from './enrolment.js';

const items = (name, length) => Array.from({ length }, (_, i) => `${name}${i}`);

it('keeps every trusted item and caps the share of the others', () => {
  const capped = fc.property(fc.nat(400), fc.nat(2000), (trusted, accepted) => {
    const set = trainingSet(items('t', trusted), items('u', accepted));
    expect(set.slice(0, trusted)).toEqual(items('t', trusted));
    expect(set.length - trusted).toBeLessThanOrEqual(MAX_UNTRUSTED_SHARE * set.length);
  });
  fc.assert(capped, { seed: 1 });
});

it('takes all accepted items while they fit, and spreads over them when they do not', () => {
  expect(trainingSet(items('t', 100), items('u', 3)).slice(100)).toEqual(items('u', 3));
  expect(trainingSet(items('t', 100), items('u', 900))).toEqual(expect.arrayContaining(['u0', 'u899']));
});
