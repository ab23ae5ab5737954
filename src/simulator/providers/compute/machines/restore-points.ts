import { asObject, compact, getAt, type JsonObject, objectsAt, setAt, textAt, without } from '../../../../common/json.ts';
import { sameText } from '../../../../common/text.ts';
import { stableGuid } from '../../../arm/chance.ts';
import type { TypeRules, Write } from '../../../arm/rules.ts';
import { expands, objectAt, setOnce } from '../bodies.ts';
import { capturedDisks } from '../images/captured.ts';
import { refuseChanges, required, requireResource } from '../refusals.ts';
import { MACHINE_SECRETS } from './guest-view.ts';

const COLLECTION = 'Microsoft.Compute/restorePointCollections';
const POINT = `${COLLECTION}/restorePoints`;
const STORAGE = 'properties.sourceMetadata.storageProfile';

function disksIn(point: JsonObject): JsonObject[] {
  return [asObject(getAt(point, `${STORAGE}.osDisk`)), ...objectsAt(point, `${STORAGE}.dataDisks`)];
}

function describeMachine({ cloud, path, properties }: Write): JsonObject {
  const id = String(textAt(cloud.find(path.parent), 'properties.source.id'));
  const machine = without(requireResource(cloud, id), MACHINE_SECRETS);
  const excluded = objectsAt(properties, 'excludeDisks');
  const [osDisk, ...dataDisks] = capturedDisks(cloud, machine)
    .filter((disk) => disk.lun === undefined || !excluded.some((each) => sameText(each.id, textAt(disk, 'managedDisk.id'))))
    .map(({ osType, lun, name, diskSizeGB, caching, storageAccountType, managedDisk, encryption }) => ({
      ...compact({ osType, lun, name, diskSizeGB, caching }),
      managedDisk: { ...asObject(managedDisk), storageAccountType },
      diskRestorePoint: { encryption: { type: getAt(encryption, 'type') } },
    }));
  const { vmId, hardwareProfile, osProfile, securityProfile, diagnosticsProfile, licenseType } = asObject(machine.properties);
  return {
    ...compact({ vmId, hardwareProfile, osProfile, securityProfile, diagnosticsProfile, licenseType }),
    location: machine.location,
    storageProfile: { osDisk, dataDisks, diskControllerType: getAt(machine, 'properties.storageProfile.diskControllerType') },
    hyperVGeneration: cloud.store.get(id)?.internal.generation,
  };
}

const collections: TypeRules = {
  type: COLLECTION,
  write(write) {
    const { cloud, properties, previous } = write;
    const id = String(required(properties, 'source.id'));
    refuseChanges(write, ['properties.source.id']);
    const location = previous ? undefined : requireResource(cloud, id).location;
    setOnce(write, { 'source.location': location, restorePointCollectionId: cloud.chance.guid() });
  },
  view(body, { cloud, stored, query }) {
    if (!expands(query, 'restorePoints')) return;
    objectAt(body, 'properties').restorePoints = cloud.store
      .list(`${stored.id}/restorePoints`)
      .map((point) => cloud.render(point));
  },
};

const points: TypeRules = {
  type: POINT,
  write(write) {
    const { cloud, id, body, properties, previous } = write;
    if (previous) {
      body.properties = previous.properties;
      return;
    }
    const copied = textAt(properties, 'sourceRestorePoint.id');
    const original = copied ? getAt(requireResource(cloud, copied), 'properties.sourceMetadata') : undefined;
    properties.sourceMetadata = structuredClone(original) ?? describeMachine(write);
    for (const disk of disksIn(body)) {
      if (copied) setAt(disk, 'diskRestorePoint.sourceDiskRestorePoint', { id: textAt(disk, 'diskRestorePoint.id') });
      setAt(disk, 'diskRestorePoint.id', `${id}/diskRestorePoints/${disk.name}_${stableGuid(id, String(disk.name))}`);
    }
    const windows = textAt(body, `${STORAGE}.osDisk.osType`) === 'Windows';
    properties.consistencyMode ??= windows ? 'ApplicationConsistent' : 'FileSystemConsistent';
    properties.timeCreated ??= cloud.now().toISOString();
  },
  written({ cloud }, point) {
    for (const { diskRestorePoint, osType, diskSizeGB, managedDisk } of disksIn(point.body)) {
      const id = String(textAt(diskRestorePoint, 'id'));
      const type = `${POINT}/diskRestorePoints`;
      const properties = compact({ osType, diskSizeGB, sourceResourceId: textAt(managedDisk, 'id') });
      cloud.store.save({ id, type, body: { id, name: id.split('/').at(-1), type, properties }, internal: {} });
    }
  },
};

export const restorePointTypes: TypeRules[] = [collections, points];
