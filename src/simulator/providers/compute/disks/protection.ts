import { getAt, sameJson } from '../../../../common/json.ts';
import type { Cloud } from '../../../arm/cloud.ts';
import { ok } from '../../../arm/messages.ts';
import type { Removal, TypeRules } from '../../../arm/rules.ts';
import type { Stored } from '../../../arm/store.ts';
import { setOnce, usersOf } from '../bodies.ts';
import { DISK, SNAPSHOT } from '../names.ts';
import { refuseInUse, required } from '../refusals.ts';

function protectedBy(cloud: Cloud, id: string): Stored[] {
  return [DISK, SNAPSHOT].flatMap((type) => usersOf(cloud, id, type, 'Id'));
}

function checkRemoval(removal: Removal): void {
  refuseInUse(removal, protectedBy(removal.cloud, removal.stored.id));
}

export const encryptionSets: TypeRules = {
  type: 'Microsoft.Compute/diskEncryptionSets',
  putMerges: true,
  write(write) {
    const { cloud, body, properties, previous } = write;
    for (const key of ['identity.type', 'properties.activeKey.keyUrl']) required(body, key);
    properties.encryptionType ??= 'EncryptionAtRestWithCustomerKey';
    const rotated = previous && !sameJson(getAt(previous, 'properties.activeKey.keyUrl'), getAt(properties, 'activeKey.keyUrl'));
    properties.lastKeyRotationTimestamp = rotated
      ? cloud.now().toISOString()
      : getAt(previous, 'properties.lastKeyRotationTimestamp');
  },
  checkRemoval,
  actions: { 'GET associatedResources': ({ cloud, stored }) => ok({ value: protectedBy(cloud, stored.id).map(({ id }) => id) }) },
};

export const diskAccesses: TypeRules = {
  type: 'Microsoft.Compute/diskAccesses',
  write: (write) => setOnce(write, { timeCreated: write.cloud.now().toISOString() }),
  checkRemoval,
};
