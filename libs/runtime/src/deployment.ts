import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { Module, type INestApplication, type INestApplicationContext, type Type } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import type { FastifyInstance } from 'fastify';
import type { Logger as Pino } from 'pino';
import { TOPICS } from '#libs/contracts';
import { LogTransport, openLog } from '#libs/messaging';
import { openStore } from '#libs/store';
import type { BackendOptions, Backends, Config } from '#libs/config';
import { Background } from './background.js';
import { tuneHeap } from './heap.js';
import { createApi } from './http/api.js';
import { createLogger, nestLogger } from './logger.js';
import { Metrics } from './metrics.js';
import { createOpsServer } from './ops-server.js';
import { PlatformModule, type Platform } from './platform.module.js';

export interface Service {
  name: string;
  modules: Type[];
  hasApi: boolean;
  /** What it must have reached once before it is ready. */
  needs: (keyof Backends)[];
}

@Module({})
class RootModule {}

/** One process's worth of services, from start-up to an orderly end. */
export class Deployment {
  /** Resolves when a consumer dies. */
  readonly failure: Promise<Error>;
  private readonly platform: Platform;
  private readonly transport: LogTransport;
  private readonly ops: FastifyInstance;
  private app?: INestApplicationContext;
  private api?: INestApplication;
  private phase: 'starting' | 'connecting' | 'ready' | 'draining' = 'starting';

  private constructor(
    private readonly service: Service,
    readonly config: Config,
    private readonly backends: Backends,
    readonly logger: Pino,
  ) {
    const metrics = new Metrics();
    let onFatal: (error: Error) => void = () => undefined;
    this.failure = new Promise((resolve) => (onFatal = resolve));
    this.platform = { ...backends, config, logger, metrics, background: new Background(logger) };
    this.transport = new LogTransport({
      log: backends.log,
      topics: Object.values(TOPICS),
      observer: metrics.consumerObserver,
      maxInvalid: config.maxInvalidMessages,
      logger,
      onFatal,
    });
    this.ops = createOpsServer(metrics.registry, {
      isLive: () => this.transport.isLive(),
      isReady: () => this.isReady(),
    });
  }

  static async open(service: Service, config: Config, options: BackendOptions): Promise<Deployment> {
    tuneHeap();
    const logger = createLogger(service.name, config.logLevel);
    const log = await openLog(options.log.driver === 'kafka' ? { ...options.log, logger } : options.log);
    return new Deployment(service, config, { log, store: await openStore(options.store) }, logger);
  }

  /** Resolves to the addresses listened on. It does not wait for the log or the store. */
  async start(): Promise<{ url?: string; opsUrl: string }> {
    const { host, port, opsPort } = this.config;
    const root = { module: RootModule, imports: [PlatformModule.of(this.platform), ...this.service.modules] };
    const consumers = { strategy: this.transport, logger: nestLogger(this.logger), abortOnError: false };
    if (this.service.hasApi) {
      this.app = this.api = await createApi(root, this.platform);
      this.api.connectMicroservice(consumers);
      await this.api.listen(port, host);
      await this.api.startAllMicroservices();
    } else {
      const microservice = await NestFactory.createMicroservice(root, consumers);
      this.app = microservice;
      await microservice.listen();
    }
    await this.ops.listen({ host, port: opsPort });
    this.phase = 'connecting';
    const addresses = {
      url: await this.api?.getUrl(),
      opsUrl: `http://${host}:${(this.ops.server.address() as AddressInfo).port}`,
    };
    this.logger.info(addresses, 'Started');
    return addresses;
  }

  /** Turns unready, finishes the requests and batches in hand, commits, and closes. */
  async stop(): Promise<void> {
    const wasStarted = this.phase !== 'starting';
    this.phase = 'draining';
    // Load balancers take a moment to notice.
    if (wasStarted && this.api) await sleep(this.config.shutdown.delay);
    await Promise.all([this.api?.getHttpAdapter().close(), this.platform.background.stop(), this.transport.close()]);
    await this.app?.close();
    await Promise.all([this.backends.log.close(), this.backends.store.close(), this.ops.close()]);
  }

  /** A later outage does not make a replica unready: its own quick 503 says more than an empty load balancer. */
  private async isReady(): Promise<boolean> {
    const pings = this.phase === 'connecting' ? this.service.needs.map((backend) => this.backends[backend].ping()) : [];
    const reached = (await Promise.allSettled(pings)).every(({ status }) => status === 'fulfilled');
    if (reached && this.phase === 'connecting') this.phase = 'ready';
    return this.phase === 'ready';
  }
}
