import { groupPath, parsePath } from '../../arm/paths.ts';

export const MACHINE = 'Microsoft.Compute/virtualMachines';
export const SCALE_SET = 'Microsoft.Compute/virtualMachineScaleSets';
export const INSTANCE = `${SCALE_SET}/virtualMachines`;
export const DISK = 'Microsoft.Compute/disks';
export const SNAPSHOT = 'Microsoft.Compute/snapshots';
export const IMAGE = 'Microsoft.Compute/images';
export const GALLERY = 'Microsoft.Compute/galleries';
export const AVAILABILITY_SET = 'Microsoft.Compute/availabilitySets';
export const NETWORK_INTERFACE = 'Microsoft.Network/networkInterfaces';
export const PUBLIC_ADDRESS = 'Microsoft.Network/publicIPAddresses';

/** The id of a resource in the same group as another. */
export function besides(id: string, type: string, name: string): string {
  return `${groupPath(parsePath(id))}/providers/${type}/${name}`;
}
