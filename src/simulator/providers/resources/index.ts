import type { Provider } from '../../arm/rules.ts';
import { groups, listResources } from './groups.ts';

export const resources: Provider = {
  namespace: 'Microsoft.Resources',
  types: [groups],
  routes: {
    'GET /subscriptions/:subscription/resources': listResources,
    'GET /subscriptions/:subscription/resourceGroups/:group/resources': listResources,
  },
};
