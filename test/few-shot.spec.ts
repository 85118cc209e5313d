import { afterAll, expect, it } from 'vitest';
import { captures } from './support/partner.js';
import { Serve } from './support/serve.js';

const serve = new Serve();
afterAll(() => serve.dispose());

it('runs a few-shot tenant through all five services', async () => {
  const partner = await (await serve.start()).partner('acme', '--sandbox', '--recipe', 'few-shot');
  await partner.enrol(10, 20);
  const risks = { owners: 0, strangers: 0 };
  for (let person = 0; person < 10; person++) {
    risks.owners += (await partner.score(`user-${person}`, captures(person, 5))).risk;
    risks.strangers += (await partner.score(`user-${person}`, captures(100 + person, 5))).risk;
  }
  expect(risks.owners).toBeGreaterThan(0);
  expect(risks.owners).toBeLessThan(risks.strangers);
});
