import { describe, it } from 'vitest';

/** A suite that needs servers. `missing` says what is absent, if anything: the suite then says that it is skipped. */
export function describeWith(missing: (string | undefined)[], name: string, suite: () => void): void {
  const reason = missing.filter(Boolean).join('; ');
  if (!reason) {
    describe(name, suite);
  } else if (process.env.MOTIONAUTH_TEST_NO_SKIP === '1') {
    it(name, () => Promise.reject(new Error(`MOTIONAUTH_TEST_NO_SKIP is set, and ${reason}`)));
  } else {
    process.stderr.write(`SKIPPED "${name}": ${reason}\n`);
    describe.skip(`${name} (${reason})`, suite);
  }
}
