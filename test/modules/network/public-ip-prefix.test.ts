import { expect, test } from 'vitest';
import { idOf } from '../../support/world.ts';
import { tasksOf } from './support.ts';

test('a prefix shows its range and the addresses taken from it, and keeps its size', async () => {
  const { world, task } = await tasksOf('azure_rm_publicipprefix');
  const { state } = await task({ prefix_length: 29, ip_tags: [{ ip_tag_type: 'RoutingPreference', tag: 'Internet' }] });
  expect(state).toMatchObject({
    ip_prefix: expect.stringMatching(/\/29$/),
    sku: { name: 'Standard', tier: 'Regional' },
    ip_tags: [{ type: 'RoutingPreference', value: 'Internet' }],
    public_ip_addresses: [],
  });
  await world.run('azure_rm_publicipaddress', {
    resource_group: 'rg',
    name: 'one',
    sku: 'Standard',
    public_ip_prefix: { id: state.id },
  });
  expect((await task({ tags: { team: 'web' } })).state).toMatchObject({
    ip_prefix: state.ip_prefix,
    public_ip_addresses: [idOf('Microsoft.Network/publicIPAddresses/one')],
  });
  world.newRun();
  expect((await task({ prefix_length: 28 })).msg).toMatch(/prefix_length of made cannot change/);
  expect((await task({ name: 'other', prefix_length: 124 })).msg).toMatch(/from 1 to 31/);
  expect(world.writes).toEqual([]);
});

test('an extended location is sent as an edge zone', async () => {
  const { task } = await tasksOf('azure_rm_publicipprefix');
  expect((await task({ prefix_length: 30, extended_location: 'losangeles' })).state.extended_location).toEqual({
    name: 'losangeles',
    type: 'EdgeZone',
  });
});
