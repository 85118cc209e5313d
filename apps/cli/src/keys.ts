import { DEFAULT_SCOPES, HOUR, isoTime, SCOPES, type Scope } from '#libs/contracts';
import { RECIPE_NAMES, type RecipeName } from '#libs/recipes';
import { ApiKeys, TENANT_NAME, Tenants, type ApiKey, type Store, type Tenant } from '#libs/store';
import { audit, withStore, withTenant, type TenantOptions } from './administration.js';

export interface KeyOptions extends TenantOptions {
  recipe?: string;
  sandbox?: boolean;
  scopes?: string;
}

function oneOf<T extends string>(allowed: readonly T[], given: string, what: string): T {
  const match = allowed.find((candidate) => candidate === given);
  if (!match) throw new Error(`${JSON.stringify(given)} is not a ${what}. Choose from ${allowed.join(', ')}.`);
  return match;
}

function parseScopes(list: string | undefined): Scope[] {
  if (list === undefined) return [...DEFAULT_SCOPES];
  return list === 'all' ? [...SCOPES] : list.split(',').map((scope) => oneOf(SCOPES, scope.trim(), 'scope'));
}

async function ensureTenant(store: Store, name: string, recipe?: RecipeName, sandbox?: boolean): Promise<Tenant> {
  const tenant = await new Tenants(store).ensure(name, { recipe: recipe ?? 'fused', sandbox: sandbox ?? false });
  if (tenant.erasedAt !== null) throw new Error(`The tenant ${name} is being erased. Try again in a minute.`);
  if (recipe && recipe !== tenant.recipe)
    throw new Error(`The tenant ${name} exists, with the recipe ${tenant.recipe}.`);
  if (sandbox && !tenant.sandbox) throw new Error(`The tenant ${name} exists, and is not a sandbox.`);
  return tenant;
}

async function issue(store: Store, tenant: Tenant, scopes: Scope[]): Promise<string> {
  const { key, text } = await new ApiKeys(store).create(tenant, scopes);
  await audit(store, tenant, 'key.created', key.id);
  return text;
}

async function findKey(store: Store, tenant: Tenant, id: string): Promise<ApiKey> {
  const key = (await new ApiKeys(store).of(tenant)).find((candidate) => candidate.id === id);
  // The argument is not repeated, in case it is a key itself.
  if (!key) throw new Error(`The tenant ${tenant.name} has no key with that id. "keys list" shows the ids.`);
  return key;
}

/** Creates the tenant too, if it is new. */
export function createKey(options: KeyOptions): Promise<string> {
  if (!TENANT_NAME.test(options.tenant)) {
    throw new Error(
      'A tenant name has 1 to 40 letters, digits, hyphens and underscores, and starts with a letter or digit.',
    );
  }
  const scopes = parseScopes(options.scopes);
  const recipe = options.recipe === undefined ? undefined : oneOf(RECIPE_NAMES, options.recipe, 'recipe');
  return withStore(options.data, async (store) =>
    issue(store, await ensureTenant(store, options.tenant, recipe, options.sandbox), scopes),
  );
}

export function listKeys(options: TenantOptions): Promise<string[]> {
  return withTenant(options, async (store, tenant) =>
    (await new ApiKeys(store).of(tenant)).map(({ id, scopes, createdAt, validUntil }) => {
      const ending =
        validUntil === null ? 'valid' : `${validUntil > Date.now() ? 'ends' : 'ended'} ${isoTime(validUntil)}`;
      return [id, `created ${isoTime(createdAt)}`, ending, scopes.join(',')].join('\t');
    }),
  );
}

export function rotateKey(id: string, options: TenantOptions & { overlapHours: number }): Promise<string> {
  return withTenant(options, async (store, tenant) => {
    const old = await findKey(store, tenant, id);
    const text = await issue(store, tenant, old.scopes);
    await new ApiKeys(store).endAt(tenant, old, Date.now() + options.overlapHours * HOUR);
    await audit(store, tenant, 'key.rotated', id);
    return text;
  });
}

export function revokeKey(id: string, options: TenantOptions): Promise<void> {
  return withTenant(options, async (store, tenant) => {
    await new ApiKeys(store).endAt(tenant, await findKey(store, tenant, id), Date.now());
    await audit(store, tenant, 'key.revoked', id);
  });
}
