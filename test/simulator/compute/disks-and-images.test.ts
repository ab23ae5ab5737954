import { describe, expect, it } from 'vitest';
import { SUBSCRIPTION } from '../../support/world.ts';
import { compute, computeWorld, location, machine, nic, read, refusal, VM } from './support.ts';

const DISK = compute('disks/disk');
const IMAGE = compute('images/image');
const GALLERY = compute('galleries/gallery');
const DEFINITION = `${GALLERY}/images/base`;
const REGION = `${SUBSCRIPTION}/providers/Microsoft.Compute/locations/eastus`;

const emptyDisk = (diskSizeGB, name = 'Premium_LRS') => ({
  location,
  sku: { name },
  properties: { creationData: { createOption: 'Empty' }, diskSizeGB },
});

describe('disks', () => {
  it.each([
    [10, 'P3', 120],
    [200, 'P15', 1100],
    [1024, 'P30', 5000],
  ])('gives a premium disk of %i GB the tier %s', (size, tier, diskIOPSReadWrite) => {
    expect(computeWorld().put(DISK, emptyDisk(size)).properties).toMatchObject({ tier, diskIOPSReadWrite });
  });

  it('grows and never shrinks', async () => {
    const world = computeWorld();
    world.put(DISK, emptyDisk(10));
    expect(world.put(DISK, emptyDisk(200)).properties.tier).toBe('P15');
    expect(await refusal(world, 'PUT', DISK, emptyDisk(10))).toBe('BadRequest');
  });

  it('passes its size and identity to a snapshot', () => {
    const world = computeWorld();
    const { uniqueId } = world.put(DISK, emptyDisk(10)).properties;
    const creationData = { createOption: 'Copy', sourceResourceId: DISK };
    expect(world.put(compute('snapshots/copy'), { location, properties: { creationData } }).properties).toMatchObject({
      diskSizeGB: 10,
      creationData: { sourceUniqueId: uniqueId },
    });
  });

  it('cannot be deleted while it is exported', async () => {
    const world = computeWorld();
    world.put(DISK, emptyDisk(10));
    await world.call('POST', `${DISK}/beginGetAccess`, { access: 'Read', durationInSeconds: 60 });
    expect(await refusal(world, 'DELETE', DISK)).toBe('OperationNotAllowed');
    await world.call('POST', `${DISK}/endGetAccess`);
    expect((await world.call('DELETE', DISK)).status).toBe(202);
  });
});

describe('images', () => {
  it('carries a generalized machine through an image and a gallery to a new machine', async () => {
    const world = computeWorld();
    world.put(VM, machine({}, { dataDisks: [{ lun: 3, createOption: 'Empty', diskSizeGB: 8 }] }));
    const image = { location, properties: { sourceVirtualMachine: { id: VM } } };
    expect(await refusal(world, 'PUT', IMAGE, image)).toBe('OperationNotAllowed');
    await world.call('POST', `${VM}/deallocate`);
    await world.call('POST', `${VM}/generalize`);
    world.put(IMAGE, image);
    world.put(GALLERY, { location });
    const identifier = { publisher: 'p', offer: 'o', sku: 's' };
    world.put(DEFINITION, { location, properties: { osType: 'Linux', osState: 'Generalized', identifier } });
    for (const version of ['1.10.0', '1.9.0']) {
      world.put(`${DEFINITION}/versions/${version}`, { location, properties: { storageProfile: { source: { id: IMAGE } } } });
    }
    const body = machine(
      { networkProfile: { networkInterfaces: [{ id: nic('spare') }] } },
      { imageReference: { id: DEFINITION } },
    );
    expect(world.put(compute('virtualMachines/clone'), body).properties.storageProfile).toMatchObject({
      imageReference: { exactVersion: '1.10.0' },
      osDisk: { osType: 'Linux', diskSizeGB: 30 },
      dataDisks: [{ lun: 3, diskSizeGB: 8, createOption: 'FromImage' }],
    });
    expect(await refusal(world, 'DELETE', GALLERY)).toBe('CannotDeleteResource');
  });

  it('restores a disk from a restore point', () => {
    const world = computeWorld();
    world.put(VM, machine());
    world.put(compute('restorePointCollections/all'), { location, properties: { source: { id: VM } } });
    const { sourceMetadata } = world.put(compute('restorePointCollections/all/restorePoints/first')).properties;
    expect(sourceMetadata.osProfile).not.toHaveProperty('adminPassword');
    const creationData = { createOption: 'Restore', sourceResourceId: sourceMetadata.storageProfile.osDisk.diskRestorePoint.id };
    expect(world.put(DISK, { location, properties: { creationData } }).properties).toMatchObject({
      osType: 'Linux',
      diskSizeGB: 30,
    });
  });
});

describe('catalogues', () => {
  it('lists versions of a common image, and one version of any other', async () => {
    const versions = async (publisher, offer, sku) =>
      (
        await read(computeWorld(), `${REGION}/publishers/${publisher}/artifacttypes/vmimage/offers/${offer}/skus/${sku}/versions`)
      ).map(({ name }) => name);
    expect(await versions('openlogic', 'centos', '7.5')).toEqual(['7.5.201808150']);
    expect(await versions('acme', 'wall', 'basic')).toEqual(['1.0.0']);
  });

  it('counts the cores in use', async () => {
    const world = computeWorld();
    world.put(VM, machine());
    const { value } = await read(world, `${REGION}/usages`);
    expect(value.find(({ name }) => name.value === 'cores').currentValue).toBe(2);
  });
});

describe('availability sets', () => {
  it('takes managed disks only when aligned, and stays while it has machines', async () => {
    const world = computeWorld();
    const id = compute('availabilitySets/set');
    const member = machine({ availabilitySet: { id } });
    world.put(id, { location });
    expect(await refusal(world, 'PUT', VM, member)).toBe('OperationNotAllowed');
    world.put(id, { location, sku: { name: 'Aligned' } });
    world.put(VM, member);
    expect(world.get(id).properties.virtualMachines).toEqual([{ id: VM }]);
    expect(await refusal(world, 'DELETE', id)).toBe('OperationNotAllowed');
  });
});
