import { describe, expect, it } from 'vitest';
import { idOf, SUBSCRIPTION } from '../../support/world.ts';
import { compute, computeWorld, location, machine, nic, powerOf, read, refusal, VM } from './support.ts';

const DATA = compute('disks/data');
const withData = (disk = {}) =>
  machine({}, { dataDisks: [{ lun: 0, name: 'data', createOption: 'Empty', diskSizeGB: 64, ...disk }] });

describe('virtual machines', () => {
  it('makes its managed disks, sized from the image', () => {
    const world = computeWorld();
    const { osDisk } = world.put(VM, withData()).properties.storageProfile;
    expect(osDisk).toMatchObject({ osType: 'Linux', diskSizeGB: 30, managedDisk: { storageAccountType: 'Premium_LRS' } });
    expect(osDisk.name).toMatch(/^vm_OsDisk_1_[0-9a-f]{32}$/);
    expect(world.get(osDisk.managedDisk.id).properties.creationData.createOption).toBe('FromImage');
    expect(world.get(DATA)).toMatchObject({ managedBy: VM, properties: { diskState: 'Attached', tier: 'P6' } });
  });

  it('hides the sizes of its disks while deallocated', async () => {
    const world = computeWorld();
    world.put(VM, withData());
    await world.call('POST', `${VM}/deallocate`);
    expect(await powerOf(world, VM)).toBe('PowerState/deallocated');
    expect(world.get(VM).properties.storageProfile.dataDisks[0]).not.toHaveProperty('diskSizeGB');
    expect(world.get(DATA).properties.diskState).toBe('Reserved');
  });

  it('takes back what it returned, and keeps what a PUT omits', async () => {
    const world = computeWorld();
    const before = world.put(VM, withData());
    expect(world.put(VM, before)).toEqual({ ...before, etag: '"2"' });
    expect(world.put(VM, { location }).properties).toEqual(before.properties);
    expect(await refusal(world, 'PUT', VM, before, { 'if-match': '"1"' })).toBe('PreconditionFailed');
  });

  it('never returns secrets, and returns user data only when asked', async () => {
    const world = computeWorld();
    const body = machine({ userData: 'dXNlcg==' });
    Object.assign(body.properties.osProfile, { customData: 'Y3VzdG9t' });
    expect(JSON.stringify(world.put(VM, body))).not.toMatch(/horse|Y3VzdG9t|dXNlcg/);
    expect((await read(world, `${VM}?$expand=instanceView,userData`)).properties.userData).toBe('dXNlcg==');
  });

  it('deletes only what has the delete option', async () => {
    const world = computeWorld();
    const { osDisk } = world.put(VM, withData({ deleteOption: 'Delete' })).properties.storageProfile;
    expect(await refusal(world, 'DELETE', DATA)).toBe('OperationNotAllowed');
    await world.call('DELETE', VM);
    expect(await refusal(world, 'GET', DATA)).toBe('ResourceNotFound');
    expect(world.get(osDisk.managedDisk.id).properties.diskState).toBe('Unattached');
  });

  it.each([
    ['PropertyChangeNotAllowed', { osProfile: { adminUsername: 'other' } }],
    ['PropertyChangeNotAllowed', { storageProfile: { imageReference: { sku: '22_04-lts-gen2' } } }],
    ['PropertyChangeNotAllowed', { storageProfile: { osDisk: { name: 'renamed' } } }],
    ['ResizeDiskError', { storageProfile: { osDisk: { diskSizeGB: 64 } } }],
    ['InvalidParameter', { hardwareProfile: { vmSize: 'huge' } }],
    ['NotFound', { networkProfile: { networkInterfaces: [{ id: nic('missing') }] } }],
  ])('refuses with %s the update %j', async (code, properties) => {
    const world = computeWorld();
    world.put(VM, machine());
    expect(await refusal(world, 'PATCH', VM, { properties })).toBe(code);
  });

  it("refuses another machine's interface or disk", async () => {
    const world = computeWorld();
    world.put(VM, withData());
    const other = compute('virtualMachines/other');
    expect(await refusal(world, 'PUT', other, machine())).toBe('NicInUse');
    const dataDisks = [{ lun: 0, createOption: 'Attach', managedDisk: { id: DATA } }];
    const body = machine({ networkProfile: { networkInterfaces: [{ id: nic('spare') }] } }, { dataDisks });
    expect(await refusal(world, 'PUT', other, body)).toBe('OperationNotAllowed');
  });

  it('takes a repeated template, whose disks have no names', () => {
    const world = computeWorld();
    const body = machine(
      {},
      { osDisk: { createOption: 'fromImage', name: null }, dataDisks: [{ lun: 0, createOption: 'empty', diskSizeGB: 1 }] },
    );
    const { storageProfile } = world.put(VM, body).properties;
    expect(storageProfile.osDisk.createOption).toBe('FromImage');
    expect(world.put(VM, body).properties.storageProfile).toEqual(storageProfile);
  });

  it('replaces its identities and tags in a PUT', () => {
    const world = computeWorld();
    const [first, second] = ['first', 'second'].map(
      (name) => world.put(idOf(`Microsoft.ManagedIdentity/userAssignedIdentities/${name}`), { location }).id,
    );
    const identity = (id) => ({ type: 'UserAssigned', userAssignedIdentities: { [id]: {} } });
    world.put(VM, { ...machine(), tags: { a: 'b' }, identity: identity(first) });
    const after = world.put(VM, { location, identity: identity(second) });
    expect(Object.keys(after.identity.userAssignedIdentities)).toEqual([second]);
    expect(after).not.toHaveProperty('tags');
  });

  it('refuses a write during another', async () => {
    const world = computeWorld({ operationTimeMs: 600_000 });
    await world.call('PUT', VM, machine());
    expect(await refusal(world, 'POST', `${VM}/restart`)).toBe('AnotherOperationInProgress');
  });

  it('generalizes only when stopped, and then never starts', async () => {
    const world = computeWorld();
    world.put(VM, machine());
    expect(await refusal(world, 'POST', `${VM}/generalize`)).toBe('OperationNotAllowed');
    await world.call('POST', `${VM}/powerOff`);
    expect((await world.call('POST', `${VM}/generalize`)).status).toBe(200);
    expect(await refusal(world, 'POST', `${VM}/start`)).toBe('OperationNotAllowed');
    const { value } = await read(world, `${SUBSCRIPTION}/providers/Microsoft.Compute/virtualMachines?statusOnly=true`);
    expect(value[0].properties.instanceView.statuses.map(({ code }) => code)).toContain('OSState/generalized');
  });

  it('needs the terms of its plan to be accepted', async () => {
    const world = computeWorld();
    const body = { ...machine(), plan: { publisher: 'acme', product: 'wall', name: 'basic' } };
    const terms = `${SUBSCRIPTION}/providers/Microsoft.MarketplaceOrdering/offerTypes/virtualmachine/publishers/acme/offers/wall/plans/basic/agreements/current`;
    expect((await read(world, terms)).properties.accepted).toBe(false);
    expect(await refusal(world, 'PUT', VM, body)).toBe('MarketplacePurchaseEligibilityFailed');
    await world.call('PUT', terms, { properties: { accepted: true } });
    expect((await world.call('PUT', VM, body)).status).toBe(201);
  });

  it('lists its extensions, without their protected settings', () => {
    const world = computeWorld();
    world.put(VM, machine());
    const properties = { publisher: 'p', type: 't', typeHandlerVersion: '1.0' };
    world.put(`${VM}/extensions/script`, { location, properties: { ...properties, protectedSettings: { key: 'secret' } } });
    expect(world.get(VM).resources[0].properties).toEqual({
      ...properties,
      autoUpgradeMinorVersion: false,
      provisioningState: 'Succeeded',
    });
  });
});
