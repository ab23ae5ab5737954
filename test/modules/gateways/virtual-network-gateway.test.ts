import { beforeEach, expect, test } from 'vitest';
import { idOf, type World, worldWithGroup } from '../../support/world.ts';
import { surroundings } from './set-up.ts';

const ID = idOf('Microsoft.Network/virtualNetworkGateways/vpn');
const first = { name: 'default', public_ip_address_name: 'entry' };
let world: World;

const task = (args: object) =>
  world.attempt('azure_rm_virtualnetworkgateway', { resource_group: 'rg', name: 'vpn', virtual_network: 'net', ...args });

beforeEach(() => {
  world = worldWithGroup();
  surroundings(world);
});

test('a gateway goes in GatewaySubnet with the defaults, and _info returns it', async () => {
  expect((await task({ ip_configurations: [first] })).id).toBe(ID);
  const { virtual_network_gatways } = await world.run('azure_rm_virtualnetworkgateway_info', { resource_group: 'rg' });
  expect(virtual_network_gatways).toMatchObject([
    {
      gateway_type: 'Vpn',
      vpn_type: 'RouteBased',
      vpn_gateway_generation: 'Generation1',
      sku: { name: 'VpnGw1', tier: 'VpnGw1' },
      bgp_settings: { asn: 65_515, bgp_peering_address: '10.1.1.254', peer_weight: 0 },
      ip_configurations: [
        {
          private_ip_allocation_method: 'Dynamic',
          subnet: { id: idOf('Microsoft.Network/virtualNetworks/net/subnets/GatewaySubnet') },
          public_ip_address: { id: idOf('Microsoft.Network/publicIPAddresses/entry') },
        },
      ],
    },
  ]);
});

test('the only configuration matches under any name, and an omitted size stays', async () => {
  await task({ ip_configurations: [first], sku: 'VpnGw2', enable_bgp: true });
  const again = await task({ ip_configurations: [{ ...first, name: 'mine' }] });
  expect(again).toMatchObject({ changed: false, state: { sku: { tier: 'VpnGw2' }, enable_bgp: true } });
});

test('a second configuration makes it active-active, and removing it ends that', async () => {
  await task({ ip_configurations: [first] });
  await task({ ip_configurations: [first, { name: 'second', public_ip_address_name: 'spare' }] });
  expect(world.get(ID).properties.activeActive).toBe(true);
  await task({ ip_configurations: [first] });
  expect(world.writes.at(-1)?.body.properties).toMatchObject({ activeActive: false, bgpSettings: { bgpPeeringAddresses: [{}] } });
});

test('an ExpressRoute gateway is sent no VPN generation', async () => {
  await task({ ip_configurations: [first], gateway_type: 'express_route', sku: 'ErGw1AZ' });
  expect(world.writes[0]?.body.properties.vpnGatewayGeneration).toBe('None');
});

test.each([
  [{ virtual_network: 'other' }, 'A gateway cannot move.'],
  [{ vpn_type: 'policy_based' }, 'vpn_type of vpn cannot change in place'],
  [
    { ip_configurations: [{ ...first, public_ip_address_name: 'spare' }] },
    'public_ip_address_name of vpn cannot change in place',
  ],
])('refuses %j before any write', async (args, message) => {
  await task({ ip_configurations: [first] });
  world.newRun();
  expect((await task(args)).msg).toContain(message);
  expect(world.writes).toEqual([]);
});
