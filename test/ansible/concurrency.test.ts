import { expect, test } from 'vitest';
import { GROUP_TASK, NETWORK_TASK, play, serveSimulator } from '../support/ansible.ts';
import { idOf } from '../support/world.ts';

const hosts = (from: number, count: number) =>
  Array.from({ length: count }, (_, index) => `h${from + index} ansible_connection=local n=${from + index}`).join('\n');

const MACHINE = {
  resource_group: 'rg',
  name: 'vm',
  vm_size: 'Standard_D32s_v3',
  admin_username: 'deploy',
  admin_password: 'Example-Passw0rd-123',
  subnet: 'first',
  virtual_network: 'net',
  managed_disk_type: 'Standard_LRS',
  image: { publisher: 'Canonical', offer: 'UbuntuServer', sku: '18.04-LTS', version: 'latest' },
};

const PARENTS = [
  GROUP_TASK,
  NETWORK_TASK,
  { azure_rm_subnet: { resource_group: 'rg', virtual_network: 'net', name: 'first', address_prefix: '10.0.255.0/24' } },
  { azure_rm_securitygroup: { resource_group: 'rg', name: 'guard' } },
  { azure_rm_virtualmachine: MACHINE },
];

/** Each host adds one entry of its own to each shared parent. */
const ADDITIONS = [
  { azure_rm_subnet: { resource_group: 'rg', virtual_network: 'net', name: 's{{ n }}', address_prefix: '10.0.{{ n }}.0/24' } },
  {
    azure_rm_securitygroup: {
      resource_group: 'rg',
      name: 'guard',
      rules: [{ name: 'r{{ n }}', priority: '{{ 100 + n | int }}' }],
    },
  },
  {
    azure_rm_virtualmachine: {
      resource_group: 'rg',
      name: 'vm',
      data_disks: [{ lun: '{{ n }}', disk_size_gb: 8, managed_disk_type: 'Standard_LRS' }],
      purge_unlisted: false,
    },
  },
];

test.each([
  ['twenty forks', [hosts(0, 20)]],
  ['two separate runs', [hosts(0, 10), hosts(10, 10)]],
])('%s that add to one parent lose no update', async (_, inventories) => {
  const simulator = await serveSimulator({ latencyMs: 5, operationTimeMs: 40 });
  await play(simulator, PARENTS);
  const runs = await Promise.all(
    inventories.map((inventory) => play(simulator, ADDITIONS, { inventory, flags: ['--forks', '20'] })),
  );
  expect(runs.flatMap(({ tasks }) => tasks.map(({ status }) => status))).toEqual(Array(60).fill('changed'));
  const properties = (path: string): any => simulator.simulator.cloud.read(idOf(path))?.properties;
  expect(properties('Microsoft.Network/virtualNetworks/net').subnets).toHaveLength(21);
  expect(properties('Microsoft.Network/networkSecurityGroups/guard').securityRules).toHaveLength(20);
  expect(properties('Microsoft.Compute/virtualMachines/vm').storageProfile.dataDisks).toHaveLength(20);
});
