import type { Population } from '#libs/recipes';
import { StoreUnavailableError, type Store, type Table } from '../table.js';
import { listAll } from './documents.js';
import { ordinal, under } from './keys.js';
import type { PopulationState } from './population-state.js';

/** Well under MongoDB's 16 MB a document. */
const CHUNK_BYTES = 1024 * 1024;

export type PackedPopulation = Record<keyof Population, Uint8Array>;

const modelKey = (population: string, model: number): string => `${population}/${ordinal(model)}`;

/** Immutable, and stored in two parts, so that scoring never loads other people's features. */
export class PopulationModels {
  private readonly table: Table<{ bytes: Uint8Array; chunks: number }>;

  constructor(store: Store) {
    this.table = store.table('populationModels');
  }

  async save(population: string, model: number, parts: PackedPopulation): Promise<void> {
    for (const [part, packed] of Object.entries(parts)) {
      const chunks = Math.ceil(packed.length / CHUNK_BYTES);
      for (let i = 0; i < chunks; i++) {
        const bytes = packed.subarray(i * CHUNK_BYTES, (i + 1) * CHUNK_BYTES);
        await this.table.put([
          { key: `${modelKey(population, model)}/${part}/${ordinal(i)}`, value: { bytes, chunks } },
        ]);
      }
    }
  }

  async load(population: string, model: number, part: keyof Population): Promise<Uint8Array> {
    const rows = await listAll(this.table, under(`${modelKey(population, model)}/${part}`));
    if (rows.length !== rows.at(0)?.value.chunks) {
      throw new StoreUnavailableError('The population model was retired while it was being read.');
    }
    return Buffer.concat(rows.map(({ value }) => value.bytes));
  }

  /** Deletes every model that no version names: retired ones, and those of fits that crashed or lost their lease. */
  async prune(population: string, { versions, counter, leaseUntil }: PopulationState): Promise<void> {
    const firstUnfinished = leaseUntil > 0 ? counter : counter + 1;
    const kept = [...new Set([...versions.map(({ model }) => model), firstUnfinished])].sort((a, b) => a - b);
    let next = 0;
    for (const model of kept) {
      const gap = { ...under(population), after: modelKey(population, next), before: modelKey(population, model) };
      if (next < model) await this.table.deleteRange(gap);
      next = model + 1;
    }
  }
}
