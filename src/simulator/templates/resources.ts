import { asArray, isObject, type Json, type JsonObject } from '../../common/json.ts';
import { sameText } from '../../common/text.ts';
import { GROUP_TYPE, parsePath } from '../arm/paths.ts';
import { ifSound, invalid, within } from './errors.ts';
import { evaluate, evaluateCondition, evaluateText, loopScopes } from './evaluate.ts';
import { checkLimit, LIMITS, measure } from './limits.ts';
import { absoluteId, idIn, scopeOf, segments } from './resource-ids.ts';
import type { Scope } from './scope.ts';
import type { Template } from './template.ts';
import { entriesOf, member, textMember } from './values.ts';

interface Identity {
  id: string;
  type: string;
  /** With its parents' names, as in `network/subnet`. */
  name: string;
  apiVersion: string;
}

/** One resource of a template, with loops unrolled and children lifted out. Its body is evaluated in its turn. */
export interface Declared extends Identity {
  source: JsonObject;
  scope: Scope;
  /** Where in the template. */
  path: string;
  /** With its index if it is a copy, as in `disks[0]`. */
  symbol: string | undefined;
  /** The name of its loop, and its symbolic name. */
  collections: string[];
  /** False if its condition fails. */
  wanted: boolean;
  /** It is only read. */
  existing: boolean;
  /** The batch before it in a serial loop. */
  follows: Declared[];
}

export interface Declarations {
  resources: Declared[];
  /** The names of all loops, those of no turns included. */
  collections: string[];
}

/** The members that steer the deployment and are not sent to the provider. */
const DIRECTIVES =
  /^(type|name|apiVersion|condition|copy|dependsOn|resources|scope|resourceGroup|subscriptionId|existing|comments|metadata)$/i;
const ENVELOPE = ['properties', 'location', 'tags', 'sku', 'kind', 'identity', 'plan', 'zones'];
const STEPS_PER_RESOURCE = 200;

export function declareResources(template: Template): Declarations {
  const found: Declarations = { resources: [], collections: [] };
  declareAll(member(template.source, 'resources'), 'resources', template.scope, found, []);
  const ids = new Set<string>();
  for (const { id, type, name, path } of found.resources.filter(isDeployed)) {
    if (ids.has(id.toLowerCase())) invalid(`The resource '${type}/${name}' is defined multiple times in a template.`, path);
    ids.add(id.toLowerCase());
  }
  return found;
}

export function isDeployed({ wanted, existing }: Declared): boolean {
  return wanted && !existing;
}

export function inResource<T>({ path, name }: Pick<Declared, 'path' | 'name'>, work: () => T): T {
  return within(path, `resource '${name}'`, work);
}

/** What is sent to the resource's provider. */
export function evaluateBody(resource: Declared, scope: Scope): JsonObject {
  const members = entriesOf(resource.source)
    .filter(([key]) => !DIRECTIVES.test(key))
    .map(([key, value]) => [ENVELOPE.find((known) => sameText(known, key)) ?? key, value]);
  return inResource(resource, () => {
    const body = evaluate(Object.fromEntries(members), scope) as JsonObject;
    checkLimit('The size of the resource', measure(body), LIMITS.resourceSize);
    scope.host.budget.spendOn(body);
    return body;
  });
}

function declareAll(list: Json | undefined, listPath: string, scope: Scope, found: Declarations, parents: Declared[]): void {
  const entries: [string | undefined, Json][] = isObject(list) ? entriesOf(list) : asArray(list).map((each) => [undefined, each]);
  for (const [position, [key, source]] of entries.entries()) {
    const path = key === undefined ? `${listPath}[${position}]` : `${listPath}.${key}`;
    inResource({ path, name: key ?? textMember(source, 'name') ?? path }, () => {
      if (!isObject(source)) invalid('It must be an object.');
      checkLimit('The nesting of child resources', parents.length, LIMITS.childLevels);
      const copy = member(source, 'copy');
      if (copy && parents.length > 0) invalid('Copying a nested resource is not supported. Declare it at the top level.');
      const collections = [textMember(copy, 'name'), key].filter((name) => name !== undefined);
      if (copy) found.collections.push(...collections);
      const batch = copy ? batchSize(copy, scope) : undefined;
      const copies: Declared[] = [];
      for (const [index, turn] of (copy ? loopScopes(copy, scope, true) : [scope]).entries()) {
        checkLimit('The number of template resources', found.resources.length + 1, LIMITS.resources);
        scope.host.budget.spend(STEPS_PER_RESOURCE);
        const batchStart = batch ? index - (index % batch) : 0;
        const resource = {
          ...declare(source, turn, parents[0]),
          path,
          collections,
          symbol: key !== undefined && copy ? `${key}[${index}]` : key,
          follows: copies.slice(Math.max(batchStart - (batch ?? 0), 0), batchStart),
        };
        copies.push(resource);
        found.resources.push(resource);
        declareAll(member(source, 'resources'), `${path}.resources`, turn, found, [resource, ...parents]);
      }
    });
  }
}

function batchSize(copy: Json, scope: Scope): number | undefined {
  const mode = evaluateText(copy, 'mode', scope) ?? 'parallel';
  if (sameText(mode, 'parallel')) return undefined;
  if (!sameText(mode, 'serial')) invalid(`The copy mode '${mode}' is neither 'serial' nor 'parallel'.`);
  const size = evaluate(member(copy, 'batchSize') ?? 1, scope);
  return Number.isInteger(size) && Number(size) > 0 ? Number(size) : invalid('The copy batchSize must be a positive integer.');
}

function declare(
  source: JsonObject,
  scope: Scope,
  parent: Declared | undefined,
): Omit<Declared, 'path' | 'collections' | 'symbol' | 'follows'> {
  const wanted = evaluateCondition(source, scope);
  const existing = member(source, 'existing') === true;
  const work = (): Identity => identify(source, scope, parent);
  // The name of a resource that is not deployed is often made from a parameter that was left empty.
  const identity = wanted && !existing ? work() : (ifSound(work) ?? { id: '', type: '', name: '', apiVersion: '' });
  return { ...identity, source, scope, wanted, existing };
}

function identify(source: JsonObject, scope: Scope, parent: Declared | undefined): Identity {
  const setting = (key: string): string | undefined => evaluateText(source, key, scope);
  const required = (key: string): string => setting(key) || invalid(`Its '${key}' is missing or empty.`);
  const [ownType, ownName, apiVersion] = [segments(required('type')).join('/'), required('name'), required('apiVersion')];
  const isRelative = parent && !/^[^/]+\.[^/]+\//.test(ownType);
  const [type, name] = isRelative ? [`${parent.type}/${ownType}`, `${parent.name}/${ownName}`] : [ownType, ownName];
  const extended = evaluateText(isRelative && !member(source, 'scope') ? parent.source : source, 'scope', scope);
  const place = scopeOf(scope.host.target, setting('subscriptionId'), setting('resourceGroup'));
  const home = extended ? absoluteId(place, extended) : place;
  const id =
    sameText(type, GROUP_TYPE) && !name.includes('/')
      ? scopeOf(home, parsePath(home).subscription, name)
      : idIn(home, type, segments(name));
  if (id === undefined) {
    invalid(
      `The name '${name}' and the type '${type}' have incorrect segment lengths. A name has one segment less than its type.`,
    );
  }
  return { id, type, name, apiVersion };
}
