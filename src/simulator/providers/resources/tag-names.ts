import { asArray, asObject, getAt, type JsonObject } from '../../../common/json.ts';
import { refuse } from '../../arm/errors.ts';
import { ok, type SimReply } from '../../arm/messages.ts';
import type { Provider, RouteCall } from '../../arm/rules.ts';
import { saveSetting, settingsOf } from './subscriptions.ts';

// A subscription's tag names: those that its resources use, and those defined ahead of use.

const NAMES = '/subscriptions/:subscription/tagNames';

/** How often each value of each name is used. */
function usage({ cloud, request: { path } }: RouteCall): Map<string, Map<string, number>> {
  const defined = Object.entries(settingsOf(cloud, path.subscription, 'tagNames'));
  const names = new Map(defined.map(([name, values]) => [name, new Map(asArray(values).map((value) => [String(value), 0]))]));
  const holders = ['resourceGroups', 'resources'].flatMap((list) =>
    cloud.store.list(`/subscriptions/${path.subscription}/${list}`),
  );
  for (const [name, value] of holders.flatMap(({ body }) => Object.entries(asObject(body.tags)))) {
    const values = names.get(name) ?? new Map<string, number>();
    names.set(name, values.set(String(value), (values.get(String(value)) ?? 0) + 1));
  }
  return names;
}

function describeName(
  { request }: RouteCall,
  tagName: string,
  values = new Map<string, number>(),
): JsonObject & { values: JsonObject[] } {
  const id = `/subscriptions/${request.path.subscription}/tagNames/${tagName}`;
  const count = (value: number): JsonObject => ({ type: 'Total', value });
  return {
    id,
    tagName,
    count: count([...values.values()].reduce((sum, uses) => sum + uses, 0)),
    values: [...values].map(([tagValue, uses]) => ({ id: `${id}/tagValues/${tagValue}`, tagValue, count: count(uses) })),
  };
}

function define(call: RouteCall): SimReply {
  const { name = '', value } = call.params;
  const before = definedValues(call);
  if (value !== undefined && !before) refuse(400, 'PredefinedTagNameNotFound', `The tag name '${name}' could not be found.`);
  saveValues(call, [...new Set([...(before ?? []), ...(value === undefined ? [] : [value])])]);
  const described = describeName(call, name, usage(call).get(name));
  const existed = value === undefined ? before : before?.includes(value);
  return { status: existed ? 200 : 201, body: described.values.find(({ tagValue }) => tagValue === value) ?? described };
}

function undefine(call: RouteCall): SimReply {
  const { value } = call.params;
  const before = definedValues(call);
  if (!before || (value !== undefined && !before.includes(value))) return { status: 204 };
  saveValues(call, value === undefined ? undefined : before.filter((other) => other !== value));
  return { status: 200 };
}

function definedValues({ cloud, request, params: { name = '' } }: RouteCall): string[] | undefined {
  return getAt(settingsOf(cloud, request.path.subscription, 'tagNames'), [name]) as string[] | undefined;
}

function saveValues({ cloud, request, params: { name = '' } }: RouteCall, values: string[] | undefined): void {
  saveSetting(cloud, request.path.subscription, ['tagNames', name], values);
}

export const tagNameRoutes: Provider['routes'] = {
  [`GET ${NAMES}`]: (call) => ok({ value: [...usage(call)].map(([name, values]) => describeName(call, name, values)) }),
  [`PUT ${NAMES}/:name`]: define,
  [`PUT ${NAMES}/:name/tagValues/:value`]: define,
  [`DELETE ${NAMES}/:name`]: undefine,
  [`DELETE ${NAMES}/:name/tagValues/:value`]: undefine,
};
