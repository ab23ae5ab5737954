import { type Loaders, lazy } from '../lazy.ts';

export const containers: Loaders = {
  ...lazy(() => import('./aks.ts'), 'azure_rm_aks', 'azure_rm_aks_info'),
  ...lazy(() => import('./aks-versions.ts'), 'azure_rm_aksversion_info'),
  ...lazy(() => import('./container-service.ts'), 'azure_rm_acs'),
};
