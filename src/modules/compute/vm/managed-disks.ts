import { groupOf, nameOf } from '../../../azure/ids.ts';
import { compact } from '../../../common/json.ts';
import { compute, type Disk, type VirtualMachine } from '../../../generated/compute.ts';
import { fail, inGroup, int, KNOWN_AFTER_APPLY, type Plan, resource, sameText, str, wire } from '../../../kit/index.ts';
import { refuseShrinking } from '../disk-size.ts';
import { type AnyDisk, disksOf } from './disk-options.ts';
import type { Settings } from './resource.ts';

const w = wire<Disk>();

const managedDisk = resource({
  type: compute.disk,
  address: inGroup('disk'),
  update: 'PATCH',
  options: { size: int(w.properties.diskSizeGB), type: str(w.sku.name).anyCase() },
  finish: (body, { live }) => refuseShrinking(body, live),
});

/**
 * Plans changes of size and type on the disks themselves, and returns the options that are left for the machine.
 * Azure refuses such changes through the machine, and leaves both values out of a deallocated one.
 */
export async function planDiskChanges(plan: Plan, id: string, live: VirtualMachine, args: Settings): Promise<Settings> {
  const after = structuredClone(live);
  const { osDisk, dataDisks = [] } = after.properties?.storageProfile ?? {};
  const steps = plan.steps.length;
  const swapTo = args.swap_os_disk?.os_disk_id;
  const bootDisk = swapTo && !sameText(swapTo, osDisk?.managedDisk?.id) ? { managedDisk: { id: swapTo } } : osDisk;
  const rest = structuredClone(args);
  if (osDisk?.diffDiskSettings) {
    const type = osDisk.managedDisk?.storageAccountType;
    if (type && !sameText(args.managed_disk_type ?? type, type))
      fail(`managed_disk_type of an ephemeral disk cannot change: it is ${type}.`);
    rest.managed_disk_type = undefined;
  } else if (await planChange(plan, bootDisk, args.os_disk_size_gb, args.managed_disk_type)) {
    Object.assign(rest, { os_disk_size_gb: undefined, managed_disk_type: undefined });
  }
  for (const disk of rest.data_disks ?? []) {
    const attached = dataDisks.find(({ lun }) => lun === disk.lun);
    if (await planChange(plan, attached, disk.disk_size_gb, disk.managed_disk_type)) {
      Object.assign(disk, { disk_size_gb: undefined, managed_disk_type: undefined });
    }
  }
  if (plan.steps.length > steps) plan.foresee(id, after);
  return rest;
}

/** Also updates `entry`, so that a later write of the machine agrees with the disk. False if it is no managed disk. */
async function planChange(plan: Plan, entry: AnyDisk | undefined, size?: number, type?: string): Promise<boolean> {
  const link = entry?.managedDisk;
  if (!entry || !link?.id) return false;
  const isSettled =
    (size ?? entry.diskSizeGB) === entry.diskSizeGB && sameText(type ?? link.storageAccountType, link.storageAccountType);
  if (isSettled) return true;
  await plan.azure.get(compute.disk, link.id);
  const { changed } = await plan.ensure(managedDisk, { resource_group: groupOf(link.id), name: nameOf(link.id), size, type });
  if (changed) {
    Object.assign(entry, compact({ diskSizeGB: size }));
    Object.assign(link, compact({ storageAccountType: type }));
  }
  return true;
}

/** Tells later tasks of a dry run about the disks that Azure makes along with a machine. */
export function foreseeNewDisks(plan: Plan, before: VirtualMachine | undefined, after: VirtualMachine): void {
  const known = before ? disksOf(before).map((disk) => disk.managedDisk?.id) : [];
  const { osDisk } = after.properties?.storageProfile ?? {};
  for (const disk of disksOf(after)) {
    const { createOption, diskSizeGB, managedDisk: { id, storageAccountType = KNOWN_AFTER_APPLY } = {} } = disk;
    const isMade = disk === osDisk ? !before && !osDisk.diffDiskSettings : !known.includes(id);
    if (!id || !isMade || sameText(createOption, 'Attach')) continue;
    const properties = { provisioningState: 'Succeeded', diskState: 'Attached', diskSizeGB, creationData: { createOption } };
    const { location, zones, id: managedBy } = after;
    const sku = { name: storageAccountType };
    plan.foresee(id, { id, name: nameOf(id), type: compute.disk.type, location, zones, managedBy, sku, properties }, true);
  }
}
