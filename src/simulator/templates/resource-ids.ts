import { parsePath } from '../arm/paths.ts';

export const MANAGEMENT_GROUPS = '/providers/Microsoft.Management/managementGroups';

export function segments(path: string): string[] {
  return path.split('/').filter(Boolean);
}

/** The id of a resource in a scope. Undefined unless there is one name for each level of the type. */
export function idIn(scope: string, type: string, names: readonly string[]): string | undefined {
  const [namespace, ...levels] = segments(type);
  if (levels.length === 0 || levels.length !== names.length) return undefined;
  return `${scope}/providers/${namespace}${levels.map((level, index) => `/${level}/${names[index]}`).join('')}`;
}

/** `resourceId` names a group as if a provider held it, which its real id does not. */
export function plainGroupId(id: string): string {
  return id.replace(/^(\/subscriptions\/[^/]+)\/providers\/Microsoft\.Resources(?=\/resourceGroups\/)/i, '$1');
}

/** Completes an id such as `Microsoft.Web/sites/shop`, which a template may give without its scope. */
export function absoluteId(target: string, id: string): string {
  const path = segments(plainGroupId(id)).join('/');
  if (path === '') return '';
  if (/^(subscriptions|providers)\//i.test(path)) return `/${path}`;
  return `${/^Microsoft\.Management\/managementGroups\//i.test(path) ? '' : target}/providers/${path}`;
}

/** The scope that a subscription and a group name, where the target supplies whichever is left out. */
export function scopeOf(target: string, subscription: string | undefined, group: string | undefined): string {
  if (!subscription && !group) return target;
  return `/subscriptions/${subscription || parsePath(target).subscription}${group ? `/resourceGroups/${group}` : ''}`;
}
