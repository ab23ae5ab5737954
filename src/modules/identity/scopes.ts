import type { Api } from '../../azure/arm-type.ts';
import type { Query } from '../../azure/http/call.ts';
import { encodePath, idKey, resourceId } from '../../azure/ids.ts';
import { fail, type JsonObject, type Reader } from '../../kit/index.ts';

/** A scope as an id, however many slashes it was written with. The tenant's root is the empty one. */
export function scopeId(scope: string): string {
  if (scope === '/') return '';
  const id = `/${scope.split('/').filter(Boolean).join('/')}`;
  if (!/^\/(subscriptions|providers)\/./i.test(id))
    fail(`scope must be an id such as /subscriptions/ID, got: ${JSON.stringify(scope)}`);
  encodePath(id);
  return id;
}

export function sameScope(a: string | undefined, b: string): boolean {
  return a !== undefined && idKey(a) === idKey(b);
}

/** A list at a scope, with the plan applied. `keyOf` is needed where Azure does not spell an id with that scope. */
export function listAt<T extends JsonObject>(
  azure: Reader,
  api: Api<T>,
  scope: string,
  query?: Query,
  keyOf = (item: T): string => `${item.id}`,
): Promise<T[]> {
  const url = resourceId(scope, api.type);
  return azure.recallList(url, keyOf, async () => (await azure.items({ method: 'GET', url, api, query })) as T[]);
}
