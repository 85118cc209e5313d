import { randomBytes } from 'node:crypto';
import { fileURLToPath } from 'node:url';
import fastifyStatic from '@fastify/static';
import Fastify, { type FastifyInstance } from 'fastify';
import { ZodError } from 'zod';
import { ApiError, type MotionAuthClient } from '#libs/sdk';
import { addBackend } from './backend.js';
import type { Certificate } from './network.js';

/** Written by scripts/build-sdk.js. */
const PAGE = fileURLToPath(new URL('../../../../try', import.meta.url));

const HEADERS = {
  'content-security-policy':
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src data:; frame-ancestors 'none'",
  'referrer-policy': 'no-referrer',
  'x-content-type-options': 'nosniff',
  'cache-control': 'no-store',
};

interface SiteOptions {
  host: string;
  port: number;
  certificate?: Certificate;
  apiUrl: string;
  client: MotionAuthClient;
}

function pick(names: string[], read: (name: string) => unknown): Record<string, string> {
  return Object.fromEntries(names.flatMap((name) => (read(name) ? [[name, String(read(name))]] : [])));
}

/** The API stays on loopback. The two calls that the SDK makes with its tokens are passed on to it. */
function addRelay(server: FastifyInstance, apiUrl: string): void {
  for (const [method, route] of Object.entries({ POST: 'score', GET: 'model' })) {
    server.route({
      method,
      url: `/v1/users/:userId/devices/phone/${route}`,
      async handler({ url, headers, body }, reply) {
        const answer = await fetch(apiUrl + url.slice(server.prefix.length), {
          method,
          headers: pick(['authorization', 'content-type', 'if-none-match'], (name) => headers[name]),
          body: JSON.stringify(body),
        });
        reply.code(answer.status).headers(pick(['content-type', 'etag'], (name) => answer.headers.get(name)));
        return Buffer.from(await answer.arrayBuffer());
      },
    });
  }
}

/** Serves the trial under an unguessable path, and nothing outside it. Resolves to the link. */
export async function openSite({ host, port, certificate, apiUrl, client }: SiteOptions): Promise<string> {
  const prefix = `/${randomBytes(16).toString('base64url')}`;
  const server = Fastify({ https: certificate ?? null }) as FastifyInstance;
  server.addHook('onRequest', async (_, reply) => void reply.headers(HEADERS));
  server.setNotFoundHandler((_, reply) => reply.code(404).send('Open the link that "motionauth try" printed.'));
  server.setErrorHandler((error, _, reply) => {
    if (error instanceof ApiError) return reply.code(error.status).send({ message: error.message });
    return error instanceof ZodError
      ? reply.code(400).send({ message: 'The request is malformed.' })
      : reply.send(error);
  });
  await server.register(
    async (site) => {
      await site.register(fastifyStatic, { root: PAGE, cacheControl: false });
      addBackend(site, client);
      addRelay(site, apiUrl);
    },
    { prefix },
  );
  return `${await server.listen({ host, port })}${prefix}/`;
}
