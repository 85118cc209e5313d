import type { FastifyInstance, FastifyRequest } from 'fastify';
import { z } from 'zod';
import type { Capture } from '#libs/contracts';
import type { MotionAuthClient, ProfileClient } from '#libs/sdk';

const ACTION = 'try';

const visitorSchema = z.object({ visitor: z.string().regex(/^visitor-[\w-]{1,64}$/) });
const tokenSchema = z.object({ scope: z.enum(['score', 'model']) });
const redemptionSchema = z.object({ scoreId: z.string().regex(/^\w+$/) });

/** Plays the partner's backend, which alone holds the key. Having the link stands in for having signed in. */
export function addBackend(server: FastifyInstance, client: MotionAuthClient): void {
  const route = (name: string, answer: (profile: ProfileClient, body: unknown) => Promise<object>): void => {
    server.post(`/backend/:visitor/${name}`, ({ params, body }: FastifyRequest) =>
      answer(client.profile(visitorSchema.parse(params).visitor, 'phone'), body),
    );
  };

  route('key', async () => ({ signingKey: await client.signingKey() }));
  route('status', (profile) => profile.status());
  // The API validates the capture.
  route('enrol', (profile, body) => profile.upload([body as Capture], { verified: true }));
  route('token', (profile, body) => {
    const { scope } = tokenSchema.parse(body);
    return profile.mintToken(scope === 'score' ? { scope, action: ACTION } : { scope });
  });
  route('redeem', async (profile, body) => {
    const { risk, decision, reasons } = await profile.redeem(redemptionSchema.parse(body).scoreId, ACTION);
    return { risk, decision, reasons };
  });
  route('erase', (profile) => profile.erase().then(() => ({})));
}
