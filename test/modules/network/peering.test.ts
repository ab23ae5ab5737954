import { expect, test } from 'vitest';
import { idOf } from '../../support/world.ts';
import { tasksOf } from './support.ts';

const NET = idOf('Microsoft.Network/virtualNetworks/net');

async function peered() {
  const { world, task } = await tasksOf('azure_rm_virtualnetworkpeering', { virtual_network: 'net' });
  const hub = (prefix: string) =>
    world.run('azure_rm_virtualnetwork', { resource_group: 'rg', name: 'hub', address_prefixes: [prefix] });
  await hub('10.2.0.0/16');
  await task({ remote_virtual_network: 'hub' });
  await task({ virtual_network: { name: 'hub' }, remote_virtual_network: NET });
  const read = async () =>
    (await world.run('azure_rm_virtualnetworkpeering_info', { resource_group: 'rg', virtual_network: NET })).vnetpeerings[0];
  return { world, task, hub, read };
}

test("a new peering allows no access, although Azure's own default does", async () => {
  const { read } = await peered();
  expect(await read()).toMatchObject({
    id: `${NET}/virtualNetworkPeerings/made`,
    peering_state: 'Connected',
    remote_virtual_network: idOf('Microsoft.Network/virtualNetworks/hub'),
    allow_virtual_network_access: false,
  });
});

test('a peering learns a range that the remote network gained', async () => {
  const { world, task, hub, read } = await peered();
  await hub('10.3.0.0/16');
  world.newRun();
  expect(await task()).toMatchObject({ changed: true, peering_sync_level: 'FullyInSync' });
  expect(world.writes.map(({ url }) => new URL(url).searchParams.get('syncRemoteAddressSpace'))).toEqual(['true']);
  expect((await read()).remote_address_space).toEqual({ address_prefixes: ['10.2.0.0/16', '10.3.0.0/16'] });
});

test('a disconnected peering is reported, and left alone', async () => {
  const { task } = await peered();
  await task({ virtual_network: 'hub', state: 'absent' });
  expect(await task()).toMatchObject({ changed: false, warnings: [expect.stringContaining('disconnected')] });
});

test.each([
  [{ remote_virtual_network: 'far' }, /remote_virtual_network/],
  [{ virtual_network: { name: 'net', resource_group: 'other' } }, /virtual_network is in other, but resource_group is rg/],
])('refuses %j before any write', async (args, message) => {
  const { world, task } = await peered();
  world.newRun();
  expect((await task(args)).msg).toMatch(message);
  expect(world.writes).toEqual([]);
});
