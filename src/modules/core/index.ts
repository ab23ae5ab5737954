import { type Loaders, lazy } from '../lazy.ts';

export const core: Loaders = {
  ...lazy(() => import('./deployment/index.ts'), 'azure_rm_deployment', 'azure_rm_deployment_info'),
  ...lazy(() => import('./resource.ts'), 'azure_rm_resource'),
  ...lazy(() => import('./resource-info.ts'), 'azure_rm_resource_info'),
  ...lazy(() => import('./resource-group.ts'), 'azure_rm_resourcegroup', 'azure_rm_resourcegroup_info'),
};
