import { asArray, asObject, getAt, type Json, type JsonObject, objectsAt, setAt, textAt } from '../../../../common/json.ts';
import { stableHex } from '../../../arm/chance.ts';
import type { Cloud } from '../../../arm/cloud.ts';
import type { Stored } from '../../../arm/store.ts';
import { isAt, usersOf } from '../bodies.ts';
import { besides, MACHINE } from '../names.ts';

export const PROFILE = 'properties.virtualMachineProfile';
export const MOST_INSTANCES = 1000;

export function isFlexible({ body }: Pick<Stored, 'body'>): boolean {
  return isAt(body, 'properties.orchestrationMode', 'Flexible');
}

/** Oldest first: a uniform set's instances, or a flexible set's machines. */
export function membersOf(cloud: Cloud, set: Stored): Stored[] {
  if (!isFlexible(set)) return cloud.store.list(`${set.id}/virtualMachines`);
  return usersOf(cloud, set.id, MACHINE, 'virtualMachineScaleSet.id').sort(
    (a, b) => Number(a.internal.ordinal ?? 0) - Number(b.internal.ordinal ?? 0),
  );
}

/** A set's capacity follows its members when one joins or leaves on its own. */
export function recountMembers(cloud: Cloud, setId: string | undefined): void {
  const set = cloud.store.get(setId ?? '');
  if (!set?.body.sku) return;
  cloud.store.change(set.id, ({ body }) => setAt(body, 'sku.capacity', membersOf(cloud, set).length));
}

/** Members are spread over the set's zones in turn. */
export function zonesFor({ body }: Stored, ordinal: number): Json | undefined {
  const zones = asArray(body.zones);
  return zones.length > 0 ? [zones[ordinal % zones.length] ?? null] : undefined;
}

/** The set's `osProfile` as one member has it. */
export function osProfileFor({ body }: Stored, ordinal: number): JsonObject | undefined {
  const { computerNamePrefix, ...profile } = asObject(getAt(body, `${PROFILE}.osProfile`));
  const computerName = `${computerNamePrefix}${ordinal.toString(36).toUpperCase().padStart(6, '0')}`;
  return computerNamePrefix === undefined ? undefined : { computerName, ...profile };
}

export function sizeOf({ body }: Pick<Stored, 'body'>): string {
  const mixed = objectsAt(body, 'properties.skuProfile.vmSizes')[0];
  return String(isAt(body, 'sku.name', 'Mix') ? mixed?.name : textAt(body, 'sku.name'));
}

/** A flexible set's member is an ordinary machine, with interfaces and disks of its own. */
export function addMachine(cloud: Cloud, set: Stored, ordinal: number): void {
  const { location, tags, plan, identity, name } = set.body;
  const { extensionProfile, timeCreated: _time, ...profile } = structuredClone(asObject(getAt(set.body, PROFILE)));
  for (const disk of [getAt(profile, 'storageProfile.osDisk'), ...objectsAt(profile, 'storageProfile.dataDisks')]) {
    delete asObject(disk).name;
  }
  const id = besides(set.id, MACHINE, `${name}_${stableHex(8, set.id, ordinal)}`);
  const properties = {
    ...profile,
    hardwareProfile: { ...asObject(profile.hardwareProfile), vmSize: sizeOf(set) },
    osProfile: osProfileFor(set, ordinal),
    virtualMachineScaleSet: { id: set.id },
  };
  cloud.put(id, { location, tags, plan, identity, zones: zonesFor(set, ordinal), properties });
  cloud.store.change(id, ({ internal }) => Object.assign(internal, { ordinal }));
  for (const extension of objectsAt(extensionProfile, 'extensions')) {
    cloud.put(`${id}/extensions/${extension.name}`, { location, properties: extension.properties });
  }
}
