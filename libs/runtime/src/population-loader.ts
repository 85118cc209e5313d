import { Injectable } from '@nestjs/common';
import { scorerFor } from '#libs/recipes';
import { NewerFormatError, PopulationModels, type PopulationVersion, type Tenant } from '#libs/store';
import { Config } from '#libs/config';
import { Metrics } from './metrics.js';
import { ModelCache } from './model-cache.js';
import type { SharedPopulation } from '#libs/jobs';

/** During an upgrade, a replica may meet a model that only another release can read. It must not guess. */
export function assertKnownRecipe({ recipe }: Tenant, version: number): void {
  if (version !== scorerFor(recipe).version) throw new NewerFormatError(`A model is of ${recipe} version ${version}`);
}

function inSharedMemory(bytes: Uint8Array): Uint8Array {
  const shared = new Uint8Array(new SharedArrayBuffer(bytes.length));
  shared.set(bytes);
  return shared;
}

/** Population models with their sample of people, ready to be sent to worker threads. */
@Injectable()
export class PopulationLoader {
  private readonly cache: ModelCache<SharedPopulation>;

  constructor(
    private readonly models: PopulationModels,
    config: Config,
    metrics: Metrics,
  ) {
    this.cache = new ModelCache('training-population', config.cacheBytes.populations, metrics);
  }

  load(tenant: Tenant, population: string, { model, recipeVersion }: PopulationVersion): Promise<SharedPopulation> {
    assertKnownRecipe(tenant, recipeVersion);
    const key = `${population}/${model}`;
    return this.cache.get(key, async () => {
      const shared = inSharedMemory(await this.models.load(population, model, 'shared'));
      const background = inSharedMemory(await this.models.load(population, model, 'background'));
      return { value: { key, shared, background }, bytes: shared.length + background.length };
    });
  }
}
