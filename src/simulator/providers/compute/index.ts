import type { Provider } from '../../arm/rules.ts';
import { imageRoutes } from './catalogue/marketplace-images.ts';
import { regionalRoutes } from './catalogue/regional.ts';
import { common } from './common.ts';
import { disks, snapshots } from './disks/disks.ts';
import { diskAccesses, encryptionSets } from './disks/protection.ts';
import { galleries, imageDefinitions } from './images/galleries.ts';
import { managedImages } from './images/managed-images.ts';
import { imageVersions } from './images/versions.ts';
import { guestChildren } from './machines/extensions.ts';
import { machines } from './machines/machines.ts';
import { restorePointTypes } from './machines/restore-points.ts';
import { capacityTypes } from './placement/capacity.ts';
import { availabilitySets, proximityPlacementGroups } from './placement/groups.ts';
import { scaleSetExtensions } from './scale-sets/extensions.ts';
import { instances } from './scale-sets/instances.ts';
import { scaleSets } from './scale-sets/scale-sets.ts';
import { sshKeys } from './ssh-keys.ts';

export const compute: Provider = {
  namespace: 'Microsoft.Compute',
  common,
  routes: { ...regionalRoutes, ...imageRoutes },
  types: [
    machines,
    ...guestChildren,
    scaleSets,
    scaleSetExtensions,
    instances,
    disks,
    snapshots,
    availabilitySets,
    proximityPlacementGroups,
    ...capacityTypes,
    encryptionSets,
    diskAccesses,
    managedImages,
    galleries,
    imageDefinitions,
    imageVersions,
    ...restorePointTypes,
    sshKeys,
  ],
};
