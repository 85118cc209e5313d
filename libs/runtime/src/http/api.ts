import { Module, type DynamicModule } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter, type NestFastifyApplication } from '@nestjs/platform-fastify';
import { DocumentBuilder, SwaggerModule } from '@nestjs/swagger';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { Problem, SECOND } from '#libs/contracts';
import { nestLogger } from '../logger.js';
import type { Platform } from '../platform.module.js';
import { continueTrace, requestIdOf } from '../trace.js';
import { Gatekeeper } from './gatekeeper.js';
import { shedLoad } from './load-shedding.js';
import { sendProblem } from './problems.js';
import { RateLimits } from './rate-limits.js';
import { validationPipe } from './validation.js';

const SMALL_BODY_BYTES = 16 * 1024;

@Module({ providers: [Gatekeeper, RateLimits] })
class ApiModule {}

function acceptJson(server: FastifyInstance): void {
  const utf8 = new TextDecoder();
  server.removeAllContentTypeParsers();
  server.addContentTypeParser('application/json', { parseAs: 'buffer' }, (_, body: Buffer, done) => {
    let parsed: unknown;
    try {
      parsed = body.length === 0 ? undefined : JSON.parse(utf8.decode(body));
    } catch (error) {
      return done(
        new Problem('malformed-json', `The body is not JSON: ${(error as Error).message}`, { field: 'body' }),
      );
    }
    done(null, parsed);
  });
}

function guard(server: FastifyInstance, gatekeeper: Gatekeeper): void {
  server.decorateRequest('caller', null);
  server.addHook('onRoute', (route) => {
    if (route.url.startsWith('/v1') && !route.config?.access) throw new Error(`${route.url} has no access rule`);
    route.bodyLimit = route.config?.access?.maxBodyBytes ?? SMALL_BODY_BYTES;
  });
  server.addHook('onRequest', async (request, reply) => {
    const { access } = request.routeOptions.config;
    if (!access) return;
    reply.header('cache-control', 'no-store').header('traceparent', request.id);
    request.caller = await gatekeeper.admit(request, access);
  });
}

function observe(server: FastifyInstance, { metrics, logger }: Platform): void {
  server.addHook('onResponse', (request, reply, done) => {
    // The route's pattern, never its path, which holds user ids.
    const { url, config } = request.routeOptions;
    const labels = {
      method: config.access ? request.method : 'other',
      route: (config.access && url) ?? 'other',
      status: reply.statusCode,
    };
    const seconds = reply.elapsedTime / 1000;
    metrics.requestDuration.observe(labels, seconds);
    logger.info(
      { requestId: requestIdOf(request.id), tenant: request.caller?.tenant.name, ...labels, seconds },
      'Answered',
    );
    done();
  });
}

function document(app: NestFastifyApplication): void {
  const about = new DocumentBuilder()
    .setTitle('motionauth')
    .setDescription("Tells whether a phone is in its owner's hands. Step up on any decision but `owner`.")
    .setVersion('1')
    .addBearerAuth({ type: 'http', bearerFormat: 'API key or token' })
    .build();
  SwaggerModule.setup('docs', app, () => SwaggerModule.createDocument(app, about), {
    customSiteTitle: 'motionauth API',
    jsonDocumentUrl: 'docs/openapi.json',
    raw: ['json'],
  });
}

/** A Nest application with the HTTP behaviour that ingest and scoring share. */
export async function createApi(root: DynamicModule, platform: Platform): Promise<NestFastifyApplication> {
  const refuse = (error: unknown, request: FastifyRequest, reply: FastifyReply): void =>
    sendProblem(error, request, reply, platform.logger);
  const adapter = new FastifyAdapter({
    bodyLimit: SMALL_BODY_BYTES,
    genReqId: ({ headers }: { headers: Record<string, unknown> }) => continueTrace(headers.traceparent),
    frameworkErrors: refuse,
    requestTimeout: 60 * SECOND,
    return503OnClosing: false,
    skipMiddie: true,
    // Long enough for a too-long id to reach validation, and be refused by name.
    routerOptions: { maxParamLength: 16 * 1024 },
  });
  const options = { logger: nestLogger(platform.logger), bodyParser: false, abortOnError: false };
  const app = await NestFactory.create<NestFastifyApplication>(
    { module: ApiModule, imports: [root] },
    adapter,
    options,
  );
  // Browsers call with bearer tokens and never with cookies, so no origin is more trusted than another.
  app.enableCors({ methods: ['GET', 'POST'], exposedHeaders: ['etag', 'retry-after'], maxAge: 7200 });
  app.useGlobalPipes(validationPipe);
  app.useGlobalFilters({ catch: (error, host) => refuse(error, ...host.getArgs<[FastifyRequest, FastifyReply]>()) });
  const server = adapter.getInstance();
  acceptJson(server);
  guard(server, app.get(Gatekeeper));
  shedLoad(server);
  observe(server, platform);
  document(app);
  return app;
}
