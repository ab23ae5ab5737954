import { createPublicKey } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { compute, computeWorld, location, machine, read, refusal, VM } from './support.ts';

describe('dedicated hosts', () => {
  const GROUP = compute('hostGroups/group');
  const HOST = `${GROUP}/hosts/host`;
  const host = (platformFaultDomain) => ({ location, sku: { name: 'DSv3-Type1' }, properties: { platformFaultDomain } });

  it("stay within their group's fault domains, and take a machine only while it is deallocated", async () => {
    const world = computeWorld();
    world.put(GROUP, { location, properties: { platformFaultDomainCount: 2 } });
    expect(await refusal(world, 'PUT', HOST, host(2))).toBe('InvalidParameter');
    world.put(HOST, host(1));
    world.put(VM, machine());
    const move = { properties: { host: { id: HOST } } };
    expect(await refusal(world, 'PATCH', VM, move)).toBe('OperationNotAllowed');
    await world.call('POST', `${VM}/deallocate`);
    await world.call('PATCH', VM, move);
    expect((await read(world, HOST)).properties.virtualMachines).toEqual([{ id: VM }]);
    expect(await refusal(world, 'DELETE', HOST)).toBe('OperationNotAllowed');
  });
});

describe('capacity reservations', () => {
  it("must be in one of their group's zones", async () => {
    const world = computeWorld();
    const group = world.put(compute('capacityReservationGroups/group'), { location, zones: ['1'] }).id;
    const id = `${group}/capacityReservations/some`;
    const body = (zone) => ({ location, zones: [zone], sku: { name: 'Standard_D2s_v3', capacity: 1 } });
    expect(await refusal(world, 'PUT', id, body('2'))).toBe('InvalidParameter');
    world.put(id, body('1'));
    expect(world.get(group).properties.capacityReservations).toEqual([{ id }]);
  });
});

describe('disk encryption sets', () => {
  it('encrypt the disks that name them, and stay while those do', async () => {
    const world = computeWorld();
    const activeKey = { keyUrl: 'https://vault.vault.azure.net/keys/key/1' };
    const { id } = world.put(compute('diskEncryptionSets/keys'), {
      location,
      identity: { type: 'SystemAssigned' },
      properties: { activeKey },
    });
    const { osDisk } = world.put(VM, machine({}, { osDisk: { managedDisk: { diskEncryptionSet: { id } } } })).properties
      .storageProfile;
    expect(world.get(osDisk.managedDisk.id).properties.encryption.type).toBe('EncryptionAtRestWithCustomerKey');
    expect(await refusal(world, 'DELETE', id)).toBe('OperationNotAllowed');
  });
});

describe('galleries', () => {
  it('show whom they are shared with, until sharing is reset', async () => {
    const world = computeWorld();
    const { id } = world.put(compute('galleries/shared'), {
      location,
      properties: { sharingProfile: { permissions: 'Groups' } },
    });
    const sharing = async () => (await read(world, `${id}?$select=Permissions`)).properties.sharingProfile;
    const groups = [{ type: 'Subscriptions', ids: ['one'] }];
    await world.call('POST', `${id}/share`, { operationType: 'Add', groups });
    expect(await sharing()).toEqual({ permissions: 'Groups', groups });
    await world.call('POST', `${id}/share`, { operationType: 'Reset' });
    expect(await sharing()).toEqual({ permissions: 'Private' });
  });
});

describe('SSH keys', () => {
  it('generate a matching pair, once', async () => {
    const world = computeWorld();
    const { id } = world.put(compute('sshPublicKeys/key'), { location });
    const { privateKey, publicKey } = (await world.call('POST', `${id}/generateKeyPair`)).body;
    const modulus = Buffer.from(String(createPublicKey(privateKey).export({ format: 'jwk' }).n), 'base64url');
    expect(publicKey).toMatch(/^ssh-rsa AAAAB3NzaC1yc2EAAAADAQABAAABgQ/);
    expect(Buffer.from(publicKey.split(' ')[1], 'base64').subarray(-modulus.length)).toEqual(modulus);
    expect(await refusal(world, 'POST', `${id}/generateKeyPair`)).toBe('OperationNotAllowed');
  });
});
