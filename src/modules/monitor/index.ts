import { type Loaders, lazy } from '../lazy.ts';

export const monitor: Loaders = {
  ...lazy(() => import('./workspace.ts'), 'azure_rm_loganalyticsworkspace', 'azure_rm_loganalyticsworkspace_info'),
};
