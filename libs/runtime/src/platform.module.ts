import { Module, type DynamicModule, type Provider } from '@nestjs/common';
import { Log, Publisher } from '#libs/messaging';
import * as store from '#libs/store';
import { Background } from './background.js';
import { Config } from '#libs/config';
import { PopulationLoader } from './population-loader.js';
import { Logger } from './logger.js';
import { Metrics } from './metrics.js';

const REPOSITORIES: (new (store: store.Store, retention: store.Retention) => object)[] = [
  store.ApiKeys,
  store.AuditLog,
  store.Captures,
  store.Enrolments,
  store.Members,
  store.Models,
  store.PopulationModels,
  store.Populations,
  store.Profiles,
  store.Purger,
  store.RecentScores,
  store.Scores,
  store.Selections,
  store.Standings,
  store.Tenants,
  store.Tokens,
];

export interface Platform {
  config: Config;
  log: Log;
  store: store.Store;
  logger: Logger;
  metrics: Metrics;
  background: Background;
}

/** All that a service may use of the outside world. It is the same whichever log and store lie behind it. */
@Module({})
export class PlatformModule {
  static of(platform: Platform): DynamicModule {
    const providers: Provider[] = [
      { provide: Config, useValue: platform.config },
      { provide: Log, useValue: platform.log },
      { provide: Publisher, useValue: new Publisher(platform.log) },
      { provide: Logger, useValue: platform.logger },
      { provide: Metrics, useValue: platform.metrics },
      { provide: Background, useValue: platform.background },
      PopulationLoader,
      ...REPOSITORIES.map((Repository) => ({
        provide: Repository,
        useValue: new Repository(platform.store, platform.config.retention),
      })),
    ];
    return { module: PlatformModule, global: true, providers, exports: providers };
  }
}
