import { expect, test } from 'vitest';
import { idOf } from '../../support/world.ts';
import { tasksOf } from './support.ts';

test('an update keeps the addresses and the timeout, and cannot move the zone', async () => {
  const { world, task } = await tasksOf('azure_rm_natgateway');
  await world.run('azure_rm_publicipaddress', {
    resource_group: 'rg',
    name: 'out',
    sku: 'standard',
    allocation_method: 'static',
  });
  await task({ zones: [2], idle_timeout_in_minutes: 10, public_ip_addresses: ['out'] });
  await task({ tags: { team: 'web' } });
  expect((await world.run('azure_rm_natgateway_info', {})).gateways).toEqual([
    {
      id: idOf('Microsoft.Network/natGateways/made'),
      name: 'made',
      resource_group: 'rg',
      location: 'eastus',
      sku: { name: 'Standard' },
      zones: ['2'],
      idle_timeout_in_minutes: 10,
      public_ip_addresses: [{ id: idOf('Microsoft.Network/publicIPAddresses/out') }],
    },
  ]);
  await task({ public_ip_addresses: [] });
  expect((await world.run('azure_rm_natgateway_info', {})).gateways[0].public_ip_addresses).toBeNull();
  world.newRun();
  expect(await task({ zones: [1] })).toMatchObject({ failed: true, msg: expect.stringContaining('zones') });
  expect((await task({ idle_timeout_in_minutes: 121 })).msg).toMatch(/from 4 to 120/);
  expect(world.writes).toEqual([]);
});
