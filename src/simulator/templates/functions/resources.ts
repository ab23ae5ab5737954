import { asArray, type Json } from '../../../common/json.ts';
import { normalLocation, sameText } from '../../../common/text.ts';
import { REGIONS } from '../../arm/catalogue.ts';
import { parsePath } from '../../arm/paths.ts';
import { idIn, MANAGEMENT_GROUPS, scopeOf, segments } from '../resource-ids.ts';
import type { Runtime } from '../scope.ts';
import { member, toText } from '../values.ts';
import { type Call, type Functions, MANY, type TemplateFunction, takes } from './call.ts';
import { managementGroupOf, notExpected, subscriptionOf } from './context.ts';

/** A function whose arguments are up to `most` that give the scope, then a type, then names. */
function idFunction(most: number, scope: (leading: string[], call: Call) => string): TemplateFunction {
  return takes(2, MANY, (call) => {
    const args = call.each((index) => (typeof call.value(index) === 'number' ? toText(call.value(index)) : call.text(index)));
    const at = args.findIndex((arg) => /^\/?[\w-]+\.[\w.-]+\/./.test(arg));
    if (at < 0 || at > most) call.fail("It needs a fully qualified resource type, such as 'Microsoft.Network/virtualNetworks'.");
    return resourceId(call, scope(args.slice(0, at), call), args.slice(at));
  });
}

function resourceId(call: Call, scope: string, [type = '', ...names]: string[]): string {
  const id = idIn(scope, type, names) ?? idIn(scope, type, names.flatMap(segments));
  return id ?? call.fail(`The type '${type}' requires '${segments(type).length - 1}' resource name argument(s).`);
}

function groupScope(leading: string[], call: Call): string {
  const { target } = call.scope.host;
  const [first = '', second] = leading;
  if (second !== undefined) return scopeOf(target, first, second);
  const { subscription, group } = parsePath(target);
  if (first === '') return subscription ? target : '';
  return group === undefined && /^[\da-f-]{36}$/i.test(first)
    ? `/subscriptions/${first}`
    : scopeOf(target, subscriptionOf(call), first);
}

function runtimeOf(call: Call): Runtime {
  return call.scope.runtime ?? notExpected(call, "It can only be used in a resource's properties or in an output.");
}

function isFull(call: Call, index: number): boolean {
  const mode = call.optionalText(index);
  return mode !== undefined && (sameText(mode, 'full') || call.fail(`Its argument ${index + 1} can only be 'Full'.`));
}

function pickZones(call: Call): string[] {
  const key = normalLocation(call.text(2));
  const zones = Object.hasOwn(REGIONS, key) ? (REGIONS[key]?.zones ?? 0) : 0;
  const [count, offset] = [call.integer(3, 1), call.integer(4, 0)];
  if (zones === 0) return [];
  if (count < 1 || offset < 0 || count + offset > zones)
    call.fail(`The number of zones plus the offset must be from 1 to ${zones}.`);
  return Array.from({ length: count }, (_, index) => String(offset + index + 1));
}

function providers(call: Call): Json {
  const provider = call.scope.host.catalogue(`/providers/${segments(call.text(0))[0]}`);
  if (call.count === 1) return provider;
  const type = asArray(member(provider, 'resourceTypes')).find((each) => sameText(member(each, 'resourceType'), call.text(1)));
  return type ?? call.fail(`The provider '${call.text(0)}' has no type '${call.text(1)}'.`);
}

function roleDefinition(call: Call): Json {
  const { host } = call.scope;
  const roles = asArray(member(host.catalogue(`${host.target}/providers/Microsoft.Authorization/roleDefinitions`), 'value'));
  const role = roles.find((each) => sameText(member(member(each, 'properties'), 'roleName'), call.text(0)));
  return role
    ? { id: member(role, 'id'), roleDefinitionId: member(role, 'name') }
    : call.fail(`There is no role '${call.text(0)}'.`);
}

export const listFunction: TemplateFunction = takes(
  2,
  3,
  (call) => runtimeOf(call).list(call.name, call.text(0), call.text(1), call.value(2) ?? undefined),
  'lookup',
);

export const resourceFunctions: Functions = {
  resourceId: idFunction(2, groupScope),
  subscriptionResourceId: idFunction(1, ([given], call) => `/subscriptions/${given ?? subscriptionOf(call)}`),
  managementGroupResourceId: idFunction(1, ([given], call) => `${MANAGEMENT_GROUPS}/${given ?? managementGroupOf(call)}`),
  tenantResourceId: idFunction(0, () => ''),
  extensionResourceId: takes(3, MANY, (call) => resourceId(call, call.text(0).replace(/\/$/, ''), call.texts.slice(1))),
  reference: takes(1, 3, (call) => runtimeOf(call).reference(call.text(0), call.optionalText(1), isFull(call, 2)), 'lookup'),
  references: takes(1, 2, (call) => runtimeOf(call).references(call.text(0), isFull(call, 1))),
  providers: takes(1, 2, providers),
  roleDefinitions: takes(1, 1, roleDefinition),
  pickZones: takes(3, 5, pickZones),
};
