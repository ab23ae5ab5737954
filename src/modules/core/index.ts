import { type Loaders, lazy } from '../lazy.ts';

export const core: Loaders = {
  ...lazy(() => import('./resource-group.ts'), 'azure_rm_resourcegroup', 'azure_rm_resourcegroup_info'),
};
