import { asArray, asObject, isObject } from '../../../common/json.ts';
import { stableGuid } from '../../arm/chance.ts';
import { applyDefaults } from '../../arm/envelope.ts';
import { page } from '../../arm/messages.ts';
import type { TypeRules } from '../../arm/rules.ts';

export const virtualNetworks: TypeRules = {
  type: 'Microsoft.Network/virtualNetworks',
  embeds: ['subnets', 'virtualNetworkPeerings'],
  etag: ({ cloud }) => `W/"${cloud.chance.guid()}"`,
  write({ id, body, properties }) {
    applyDefaults(body, {
      'properties.resourceGuid': stableGuid(id),
      'properties.subnets': [],
      'properties.virtualNetworkPeerings': [],
      'properties.enableDdosProtection': false,
      'properties.subnets[].properties.delegations': [],
      'properties.subnets[].properties.privateEndpointNetworkPolicies': 'Disabled',
      'properties.subnets[].properties.privateLinkServiceNetworkPolicies': 'Enabled',
    });
    for (const subnet of asArray(properties.subnets).filter(isObject)) {
      Object.assign(subnet, { id: `${id}/subnets/${subnet.name}`, etag: body.etag, type: `${body.type}/subnets` });
      asObject(subnet.properties).provisioningState = 'Succeeded';
    }
  },
  actions: {
    'GET usages': ({ request, stored }) =>
      page(request, asArray(asObject(stored.body.properties).subnets).filter(isObject), ({ id }) => ({ id, unit: 'Count' })),
  },
};
