import { fastify, type FastifyInstance, type FastifyReply } from 'fastify';
import type { Registry } from 'prom-client';

export interface Probes {
  isLive(): boolean;
  isReady(): Promise<boolean>;
}

const answer = (reply: FastifyReply, healthy: boolean): FastifyReply =>
  reply.code(healthy ? 200 : 503).send(healthy ? 'ok\n' : 'unavailable\n');

/** Metrics and probes, on a port of their own that is never exposed with the API. */
export function createOpsServer(registry: Registry, probes: Probes): FastifyInstance {
  return fastify({ forceCloseConnections: true })
    .get('/metrics', async (_, reply) => reply.type(registry.contentType).send(await registry.metrics()))
    .get('/healthz', (_, reply) => answer(reply, probes.isLive()))
    .get('/readyz', async (_, reply) => answer(reply, await probes.isReady()));
}
