import type { Provider } from '../../arm/rules.ts';
import { deploymentRoutes, deploymentRules } from './deployments.ts';

export const deployments: Provider = {
  namespace: 'Microsoft.Resources',
  types: [deploymentRules],
  routes: deploymentRoutes,
};
