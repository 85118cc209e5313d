import { Transform, type Readable } from 'node:stream';
import type { FastifyInstance, FastifyReply } from 'fastify';
import { Problem } from '#libs/contracts';

/** Requests in hand at which more are refused. All other routes give way before scoring does. */
const MAX_IN_HAND = { score: 256, other: 128 };

/** Without a pause, callers that repeat at once keep the process busy with refusing. The queue would take longer. */
const REFUSAL_PAUSE_MS = 400;

/** Large bodies share this much memory, counted as they arrive, so that a stalled sender reserves nothing. */
const MAX_BUFFERED_BYTES = 48 * 1024 * 1024;
const LARGE_BODY_BYTES = 128 * 1024;

const overloaded = (): Problem =>
  new Problem('overloaded', 'This replica has too much in hand. It is safe to repeat the request.', {
    retryAfterSeconds: 1,
  });

/** Refuses work that would only queue, before it costs a parse, so that memory and latency stay bounded. */
export function shedLoad(server: FastifyInstance): void {
  let [inHand, buffered] = [0, 0];

  function metered(body: Readable, reply: FastifyReply): Readable {
    let received = 0;
    reply.raw.once('close', () => (buffered -= received));
    const meter = new Transform({
      transform(chunk: Buffer, _, next) {
        if (reply.raw.closed || buffered + chunk.length > MAX_BUFFERED_BYTES) {
          next(overloaded());
        } else {
          buffered += chunk.length;
          received += chunk.length;
          next(null, chunk);
        }
      },
    });
    return body.on('error', (error) => meter.destroy(error)).pipe(meter);
  }

  server.addHook('preParsing', (request, reply, body, done) => {
    const { access } = request.routeOptions.config;
    if (access && inHand >= MAX_IN_HAND[access.scope === 'score' ? 'score' : 'other']) {
      setTimeout(() => done(overloaded()), REFUSAL_PAUSE_MS);
      return;
    }
    const isSmall = request.method !== 'POST' || Number(request.headers['content-length']) < LARGE_BODY_BYTES;
    done(null, isSmall ? body : metered(body, reply));
  });
  server.addHook('preHandler', (_, reply, done) => {
    if (!reply.raw.closed) {
      inHand++;
      reply.raw.once('close', () => inHand--);
    }
    done();
  });
}
