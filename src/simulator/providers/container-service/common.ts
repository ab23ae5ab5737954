import { asArray, asObject, getAt, isObject, type Json, type JsonObject, sameJson, textAt } from '../../../common/json.ts';
import { sameText } from '../../../common/text.ts';
import { stableBytes } from '../../arm/chance.ts';
import { refuse } from '../../arm/errors.ts';
import type { Write } from '../../arm/rules.ts';

export const CLUSTER_TYPE = 'Microsoft.ContainerService/managedClusters';

export function invalid(target: string, message: string): never {
  return refuse(400, 'InvalidParameter', message, { target });
}

export function poolsOf(cluster: JsonObject | undefined): JsonObject[] {
  return asArray(getAt(cluster, 'properties.agentPoolProfiles')).filter(isObject);
}

export function poolNamed(cluster: JsonObject | undefined, name: Json | undefined): JsonObject | undefined {
  return poolsOf(cluster).find((pool) => sameText(pool.name, name));
}

export function hasIdentity(cluster: JsonObject | undefined): boolean {
  return !sameText(textAt(cluster, 'identity.type') ?? 'None', 'None');
}

/** Gives an object the members that it lacks, and returns it. */
export function fill(target: JsonObject, values: JsonObject | undefined): JsonObject {
  for (const [key, value] of Object.entries(values ?? {})) if (value !== undefined) target[key] ??= structuredClone(value);
  return target;
}

/** The object under a key, which is made if it is missing. */
export function block(owner: JsonObject, key: string): JsonObject {
  const found = asObject(owner[key]);
  owner[key] = found;
  return found;
}

/** Clients send an empty string, or a disk size of 0, to ask for the default. */
export function dropBlanks(target: JsonObject, ...keys: string[]): void {
  for (const key of keys) if (target[key] === '' || target[key] === 0) delete target[key];
}

/** Azure does not return an empty list or map. */
export function dropEmpty(target: JsonObject, ...keys: string[]): void {
  for (const key of keys) if (typeof target[key] === 'object' && Object.keys(target[key] ?? {}).length === 0) delete target[key];
}

export function refuseChanges(before: JsonObject | undefined, after: JsonObject, paths: string[], owner = ''): void {
  const plain = (value: Json | undefined): Json | undefined =>
    Array.isArray(value) ? value.toSorted() : typeof value === 'string' ? value.toLowerCase() : value || undefined;
  const changed = before && paths.find((path) => !sameJson(plain(getAt(before, path)), plain(getAt(after, path))));
  if (!changed) return;
  const target = `${owner}${changed}`;
  refuse(400, 'PropertyChangeNotAllowed', `Changing property '${target}' is not allowed.`, { target });
}

/**
 * Whether no caller had stated a value before this write. Azure's default version, machine size and network plugin move
 * with the months, so the first request that states one is not held to the default that the simulator chose.
 */
export function wasAssumed({ internal }: Write, key: string, isNew: boolean, stated: boolean): boolean {
  const assumed = block(internal, 'assumed');
  const was = !isNew && assumed[key] === true;
  if (stated) delete assumed[key];
  else if (isNew) assumed[key] = true;
  return was;
}

/** The host names of an API server. */
export function apiHosts(
  id: string,
  prefix: Json | undefined,
  location: Json | undefined,
): Record<'label' | 'fqdn' | 'portal', string> {
  const label = `${prefix}-${stableBytes(id, 'host').readBigUInt64BE().toString(36).slice(-8)}`.toLowerCase();
  return { label, fqdn: `${label}.hcp.${location}.azmk8s.io`, portal: `${label}.portal.hcp.${location}.azmk8s.io` };
}
