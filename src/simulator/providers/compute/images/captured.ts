import { getAt, type JsonObject, textAt } from '../../../../common/json.ts';
import type { Cloud } from '../../../arm/cloud.ts';
import { numberAt } from '../bodies.ts';
import { disksOf } from '../machines/storage.ts';
import { notAllowed, requireResource } from '../refusals.ts';

/** A machine's disks, OS disk first, with the sizes and types that its own body leaves to the disk resources. */
export function capturedDisks(cloud: Cloud, machine: JsonObject): JsonObject[] {
  return disksOf(machine).map((disk) => {
    const resource = cloud.store.get(textAt(disk, 'managedDisk.id') ?? '')?.body;
    return {
      ...disk,
      diskSizeGB: numberAt(resource, 'properties.diskSizeGB') ?? disk.diskSizeGB,
      storageAccountType: textAt(resource, 'sku.name') ?? 'Standard_LRS',
      encryption: getAt(resource, 'properties.encryption'),
    };
  });
}

export function requireGeneralized(cloud: Cloud, id: string): JsonObject {
  const machine = requireResource(cloud, id);
  if (!cloud.store.get(id)?.internal.generalized) {
    notAllowed(`The operation 'Create Image' requires the Virtual Machine '${machine.name}' to be Generalized.`);
  }
  return machine;
}
