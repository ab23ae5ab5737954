import { expect, test } from 'vitest';
import { errorReply, idOf } from '../../support/world.ts';
import { account, contents, LINUX, MANAGED, nic, VM, vm, worldWith, writesOf } from './setup.ts';

const DISKS = ['disks/web', 'disks/web-datadisk-0'];
const [NIC, NSG, IP] = ['networkInterfaces/web01', 'networkSecurityGroups/web01', 'publicIPAddresses/web01'];
const machine = vm.given({ ...MANAGED, data_disks: [{ lun: 0, disk_size_gb: 8 }] });

test.each([
  [['all'], []],
  [[], [...DISKS, NIC, NSG, IP]],
  [['all_autocreated'], DISKS],
  [['all_autocreated', 'virtual_storage'], []],
  [['Virtual_Storage'], [NIC, NSG, IP]],
  [['network_interfaces'], [...DISKS, NSG, IP]],
  [
    ['network_interfaces', 'public_ips'],
    [...DISKS, NSG],
  ],
  [['public_ips'], [...DISKS, NIC, NSG, IP]],
])('remove_on_absent: %j leaves %j', async (remove_on_absent, left) => {
  const world = await worldWith(machine);
  await vm.run(world, { state: 'absent', remove_on_absent });
  expect(contents(world)).toEqual(left);
});

test('the result lists what went', async () => {
  const world = await worldWith(machine);
  const named = [{ name: 'web01', resource_group: 'rg' }];
  expect(await vm.run(world, { state: 'absent' })).toMatchObject({
    ansible_facts: { azure_vm: null },
    deleted_vhd_uris: [],
    deleted_managed_disk_ids: DISKS.map((path) => idOf(`Microsoft.Compute/${path}`)),
    deleted_network_interfaces: named,
    deleted_public_ips: named,
  });
});

test("all_autocreated keeps the user's interface", async () => {
  const world = await worldWith(nic('front'), vm.given({ ...MANAGED, network_interface_names: ['front'] }));
  await vm.run(world, { state: 'absent', remove_on_absent: 'all_autocreated' });
  expect(contents(world)).toEqual(['disks/web', 'networkInterfaces/front']);
});

test('a security group that another interface uses is kept, with a warning', async () => {
  const world = await worldWith(machine, nic('other', { security_group: 'web01' }));
  const { warnings } = await vm.run(world, { state: 'absent' });
  expect(contents(world)).toEqual(['networkInterfaces/other', NSG]);
  expect(warnings).toEqual([expect.stringMatching(/^web01 .* is kept, because other still uses it/)]);
});

test("a blob goes, and the user's account stays", async () => {
  const world = await worldWith(account('vhdstore'), vm.given({ ...LINUX, storage_account_name: 'vhdstore' }));
  const { deleted_vhd_uris } = await vm.run(world, { state: 'absent' });
  expect(deleted_vhd_uris).toEqual(['https://vhdstore.blob.core.windows.net/vhds/web.vhd']);
  expect(writesOf(world)).toContain('DELETE web.vhd');
  expect(contents(world)).toEqual(['storageAccounts/vhdstore']);
});

test('its own storage account goes, unless another machine has a disk in it', async () => {
  const world = await worldWith(vm.given(LINUX));
  const { _own_sa_: name } = world.get(VM).tags;
  const restore = world.snapshot();
  await vm.run(world, { state: 'absent' });
  expect(contents(world)).toEqual([]);
  restore();
  await vm.run(world, { ...LINUX, name: 'db', storage_account_name: name });
  await vm.run(world, { state: 'absent' });
  expect(contents(world)).toContain(`storageAccounts/${name}`);
});

test('what is gone already, or goes with the machine, is no error', async () => {
  const world = await worldWith(vm.given({ ...MANAGED, os_disk_delete_option: 'Delete', tags: { _own_sa_: 'longgone' } }));
  const body = structuredClone(world.get(VM));
  body.properties.networkProfile.networkInterfaces[0].properties.deleteOption = 'Delete';
  world.put(VM, body);
  await vm.run(world, { state: 'absent' });
  expect(contents(world)).toEqual([]);
});

test('a rerun finishes a delete that failed halfway', async () => {
  const world = await worldWith(machine);
  world.intercept = ({ method, path }) =>
    method === 'DELETE' && path.endsWith(NIC) ? errorReply(400, 'ScopeLocked') : undefined;
  expect((await world.attempt(...vm.given({ state: 'absent' }))).failed).toBe(true);
  world.intercept = undefined;
  expect((await vm.run(world, { state: 'absent' })).changed).toBe(true);
  expect(contents(world)).toEqual([]);
});

test('a dry run deletes what it would have made', async () => {
  const world = await worldWith();
  await world.run(...machine, { check: true });
  const result = await vm.run(world, { state: 'absent' }, { check: true });
  expect(
    Object.keys(result.diff.before.related)
      .map((id) => id.split('/').slice(-2).join('/'))
      .sort(),
  ).toEqual([...DISKS, NIC, NSG, IP]);
});
