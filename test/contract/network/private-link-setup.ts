import { stableGuid } from '../../../src/simulator/arm/chance.ts';
import { idOf } from '../../support/world.ts';
import { network, resourceIn, type Setup } from '../suite/fixture.ts';

export const subnet = { id: idOf('Microsoft.Network/virtualNetworks/net/subnets/apps') };
export const SERVICE = idOf('Microsoft.Network/privateLinkServices/orders');
export const ENDPOINT = idOf('Microsoft.Network/privateEndpoints/door');
export const CONNECTION = `door.${stableGuid(ENDPOINT, 'connection')}`;
export const ZONE = 'privatelink.blob.core.windows.net';

export const balancer: Setup[] = [
  network,
  resourceIn('Microsoft.Network/loadBalancers/inner', {
    sku: { name: 'Standard' },
    properties: { frontendIPConfigurations: [{ name: 'front', properties: { subnet } }] },
  }),
];

export const serviceArgs = {
  resource_group: 'rg',
  name: 'orders',
  load_balancer_frontend_ip_configurations: [
    { id: idOf('Microsoft.Network/loadBalancers/inner/frontendIPConfigurations/front') },
  ],
  ip_configurations: [{ name: 'main', properties: { subnet } }],
};
export const service: Setup[] = [...balancer, ['azure_rm_privatelinkservice', { ...serviceArgs, tags: { team: 'web' } }]];

export const requestArgs = {
  resource_group: 'rg',
  name: 'door',
  subnet,
  manual_private_link_service_connections: [{ private_link_service_id: SERVICE }],
};
/** The endpoint `door`, waiting for the approval of the service `orders`. */
export const request: Setup[] = [...service, ['azure_rm_privateendpoint', { ...requestArgs, tags: { team: 'web' } }]];

export const account: Setup[] = [
  network,
  resourceIn('Microsoft.Storage/storageAccounts/shopfiles', { kind: 'StorageV2', sku: { name: 'Standard_LRS' } }),
];
export const blobs = {
  name: 'blobs',
  private_link_service_id: idOf('Microsoft.Storage/storageAccounts/shopfiles'),
  group_ids: ['blob'],
};

/** The endpoint `door` to an account's blobs, and a zone for its name. */
export const blobEndpoint: Setup[] = [
  ...account,
  ['azure_rm_privateendpoint', { resource_group: 'rg', name: 'door', subnet, private_link_service_connections: [blobs] }],
  resourceIn(`Microsoft.Network/privateDnsZones/${ZONE}`, { location: 'global' }),
];
