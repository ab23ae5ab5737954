import { expect, test } from 'vitest';
import { idOf } from '../../support/world.ts';
import { APPS, link, net, networkWorld, refusal } from './support.ts';

const rule = {
  priority: 100,
  protocol: 'Tcp',
  access: 'Allow',
  direction: 'Inbound',
  sourcePortRange: '*',
  destinationPortRange: '22',
  sourceAddressPrefix: '*',
  destinationAddressPrefix: '*',
};

test.each([
  [{}, 'SecurityRuleConflict'],
  [{ direction: 'Outbound' }, 'accepted'],
  [{ priority: 99 }, 'SecurityRuleInvalidPriority'],
  [{ priority: 101, destinationPortRange: '80,443' }, 'SecurityRuleInvalidPortRange'],
  [{ priority: 101, sourceAddressPrefix: '10.0.0.0/33' }, 'SecurityRuleInvalidAddressPrefix'],
])('a second security rule with %o: %s', (change, code) => {
  const { put } = networkWorld();
  const group = put('networkSecurityGroups/g', { securityRules: [{ name: 'a', properties: rule }] });
  expect(group.properties.defaultSecurityRules).toHaveLength(6);
  expect(refusal(() => put('networkSecurityGroups/g/securityRules/b', { ...rule, ...change }))).toBe(code);
});

const part = (path: string) => link(`loadBalancers/lb/${path}`);
const http = {
  frontendIPConfiguration: part('frontendIPConfigurations/in'),
  backendAddressPool: part('backendAddressPools/web'),
};
const balancer = {
  frontendIPConfigurations: [{ name: 'in', properties: { subnet: APPS } }],
  backendAddressPools: [{ name: 'web' }],
  loadBalancingRules: [{ name: 'http', properties: { ...http, frontendPort: 80 } }],
};
const STANDARD = { sku: { name: 'Standard' } };

test("a balancer's pool shows its rules and members, and they leave it when the balancer goes", () => {
  const { world, put, nic, get } = networkWorld();
  put('loadBalancers/lb', balancer, STANDARD);
  nic('a', { loadBalancerBackendAddressPools: [http.backendAddressPool] });
  const member = link('networkInterfaces/a/ipConfigurations/main');
  world.put(net('loadBalancers/lb'), get('loadBalancers/lb'));
  expect(get('loadBalancers/lb/backendAddressPools/web').properties).toMatchObject({
    loadBalancingRules: [part('loadBalancingRules/http')],
    backendIPConfigurations: [member],
    loadBalancerBackendAddresses: [{ properties: { networkInterfaceIPConfiguration: member } }],
  });
  world.cloud.delete(net('loadBalancers/lb'));
  expect(world.get(member.id).properties).toMatchObject({ privateIPAddress: '10.1.0.5' });
  expect(world.get(member.id).properties).not.toHaveProperty('loadBalancerBackendAddressPools');
});

test('a balancer refuses a missing pool and an address of another SKU', () => {
  const { put } = networkWorld();
  expect(refusal(() => put('loadBalancers/lb', { ...balancer, backendAddressPools: [] }))).toBe('InvalidResourceReference');
  const frontendIPConfigurations = [{ name: 'in', properties: { publicIPAddress: { id: put('publicIPAddresses/ip').id } } }];
  expect(refusal(() => put('loadBalancers/lb', { frontendIPConfigurations }, STANDARD))).toBe('PublicIPAndLBSkuDoNotMatch');
});

test("a link service's owner approves an endpoint, whose interface comes and goes with it", async () => {
  const { world, put, get } = networkWorld();
  put('loadBalancers/lb', balancer, STANDARD);
  const service = put('privateLinkServices/s', {
    loadBalancerFrontendIpConfigurations: [http.frontendIPConfiguration],
    ipConfigurations: [{ name: 'nat', properties: { subnet: APPS } }],
  });
  const endpoint = put('privateEndpoints/e', {
    subnet: APPS,
    manualPrivateLinkServiceConnections: [{ name: 'c', properties: { privateLinkServiceId: service.id } }],
  });
  const nicId = endpoint.properties.networkInterfaces[0].id;
  expect(world.get(nicId).properties.ipConfigurations[0].properties.privateIPAddress).toBe('10.1.0.6');
  const [connection] = get('privateLinkServices/s').properties.privateEndpointConnections;
  expect(connection.properties.privateLinkServiceConnectionState.status).toBe('Pending');
  await world.call('PUT', connection.id, { properties: { privateLinkServiceConnectionState: { status: 'Approved' } } });
  const [request] = get('privateEndpoints/e').properties.manualPrivateLinkServiceConnections;
  expect(request.properties.privateLinkServiceConnectionState.status).toBe('Approved');
  world.cloud.delete(endpoint.id);
  expect(world.get(nicId)).toBeUndefined();
});

test("a zone group keeps an endpoint's name in a private zone", () => {
  const { world, put, get } = networkWorld();
  const storage = { location: 'eastus', kind: 'StorageV2', sku: { name: 'Standard_LRS' } };
  const account = world.put(idOf('Microsoft.Storage/storageAccounts/files'), storage);
  const connection = { name: 'c', properties: { privateLinkServiceId: account.id, groupIds: ['blob'] } };
  const endpoint = put('privateEndpoints/e', { subnet: APPS, privateLinkServiceConnections: [connection] });
  expect(endpoint.properties.customDnsConfigs).toEqual([{ fqdn: 'files.blob.core.windows.net', ipAddresses: ['10.1.0.4'] }]);
  const zone = 'privateDnsZones/privatelink.blob.core.windows.net';
  put(zone, {}, { location: 'global' });
  put('privateEndpoints/e/privateDnsZoneGroups/g', {
    privateDnsZoneConfigs: [{ name: 'z', properties: { privateDnsZoneId: net(zone) } }],
  });
  expect(get(`${zone}/A/files`).properties.aRecords).toEqual([{ ipv4Address: '10.1.0.4' }]);
  world.cloud.delete(endpoint.id);
  expect(get(`${zone}/A/files`)).toBeUndefined();
});
