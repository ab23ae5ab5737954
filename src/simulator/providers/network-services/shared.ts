import { asObject, type Json, type JsonObject } from '../../../common/json.ts';
import { applyDefaults } from '../../arm/envelope.ts';
import { ArmError, refuse } from '../../arm/errors.ts';
import type { ArmPath } from '../../arm/paths.ts';
import type { Removal, Write } from '../../arm/rules.ts';

export const NETWORK = 'Microsoft.Network';

/** Default values by the pattern of the object that holds them. `.` is the object itself. */
export type Defaults = Record<string, Record<string, Json>>;

export function fill(target: JsonObject, defaults: Defaults): void {
  for (const [holder, values] of Object.entries(defaults)) {
    const prefix = holder === '.' ? '' : `${holder}.`;
    applyDefaults(target, Object.fromEntries(Object.entries(values).map(([key, value]) => [prefix + key, value])));
  }
}

export function emptyLists(...names: string[]): Record<string, Json> {
  return Object.fromEntries(names.map((name) => [name, []]));
}

/** A child's own `properties` object, made if it has none. */
export function propertiesOf(child: JsonObject): JsonObject {
  child.properties = asObject(child.properties);
  return child.properties;
}

/** The first value that appears twice. Text is compared without case, and absent values never repeat. */
export function firstRepeat(values: (Json | undefined)[]): Json | undefined {
  const seen = new Set<string>();
  return values.find((value) => value !== undefined && seen.size === seen.add(JSON.stringify(value).toLowerCase()).size);
}

export function isBetween(value: Json | undefined, least: number, most: number): boolean {
  return Number.isInteger(Number(value)) && Number(value) >= least && Number(value) <= most;
}

export function notFound({ name }: ArmPath): ArmError {
  return new ArmError(404, 'NotFound', `The resource '${name}' was not found.`);
}

export function guidEtag({ cloud }: Write): string {
  return cloud.chance.guid();
}

export function quotedEtag(write: Write): string {
  return `"${guidEtag(write)}"`;
}

/** For the services whose resources belong to no region. */
export function requireGlobal({ body }: Write): void {
  if (body.location === undefined) refuse(400, 'LocationRequired', 'The location property is required for this definition.');
  if (body.location === 'global') return;
  refuse(
    400,
    'LocationNotAvailableForResourceType',
    `The provided location '${body.location}' is not available for resource type '${body.type}'. List of available regions for the resource type is 'global'.`,
  );
}

/** Resource Manager tracks a child that has a location, and keeps the parent until that child is gone. */
export function refuseWhileNested({ cloud, stored, withGroup }: Removal): void {
  const nested = withGroup ? [] : cloud.store.below(stored.id).filter(({ body }) => body.location !== undefined);
  if (nested.length === 0) return;
  const ids = nested.map(({ id }) => `'${id.split('/providers/').at(-1)}'`).join(', ');
  refuse(
    409,
    'CannotDeleteResource',
    `Cannot delete resource while nested resources exist. Some existing nested resource IDs include: ${ids}. Please delete all nested resources before deleting this resource.`,
  );
}
