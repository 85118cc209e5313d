import type { AuditAction } from '#libs/contracts';
import { currentVersion, populationRefOf, Populations, populationsOf, Tenants, withReview } from '#libs/store';
import type { Store, Tenant } from '#libs/store';
import { audit, withStore, withTenant, type TenantOptions } from './administration.js';

function nameOf(population: string): string {
  const { kind, axes } = populationRefOf(population);
  return `${kind} ${axes === 6 ? 'with' : 'without'} gyroscope`;
}

async function describe(store: Store, tenant: Tenant): Promise<string[]> {
  const { name, recipe, sandbox, learningPaused, scoringSuspended, erasedAt } = tenant;
  const notes = [
    learningPaused && 'learning paused',
    scoringSuspended && 'scoring suspended',
    erasedAt && 'being erased',
  ];
  const lines = [[name, recipe, sandbox ? 'sandbox' : 'live', ...notes.filter(Boolean)].join('\t')];
  for (const population of populationsOf(tenant.id)) {
    const state = await new Populations(store).get(population);
    if (!state) continue;
    const current = currentVersion(state);
    const model = current ? `version ${current.version}, fitted to ${current.sources.length} users` : 'no model yet';
    lines.push(`  ${nameOf(population)}: ${model}${state.rollout ? ', rolling out' : ''}`);
  }
  return lines;
}

export function listTenants(data: string | undefined): Promise<string[]> {
  return withStore(data, async (store) => {
    const tenants = await new Tenants(store).all();
    return (await Promise.all(tenants.map((tenant) => describe(store, tenant)))).flat();
  });
}

export function switchTenant(options: TenantOptions, action: AuditAction, settings: Partial<Tenant>): Promise<void> {
  return withTenant(options, async (store, tenant) => {
    await new Tenants(store).set(tenant, settings);
    await audit(store, tenant, action);
    if (action !== 'learning.resumed') return;
    // A fit that fell due during the pause was passed over.
    for (const population of populationsOf(tenant.id)) await new Populations(store).amend(population, withReview);
  });
}

export function rollBack(options: TenantOptions & { kind?: string }): Promise<string[]> {
  return withTenant(options, async (store, tenant) => {
    const lines = [];
    for (const population of populationsOf(tenant.id)) {
      const chosen = (options.kind ?? populationRefOf(population).kind) === populationRefOf(population).kind;
      if (!chosen || !(await new Populations(store).rollBack(population))) continue;
      await audit(store, tenant, 'population.rolled-back', population);
      lines.push(`${nameOf(population)}: the previous model is rolling out`);
    }
    if (lines.length === 0) throw new Error('No earlier population model is kept, so nothing was rolled back.');
    return lines;
  });
}
