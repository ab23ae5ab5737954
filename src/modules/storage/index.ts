import { type Loaders, lazy } from '../lazy.ts';

export const storage: Loaders = {
  ...lazy(() => import('./storage-account-modules.ts'), 'azure_rm_storageaccount', 'azure_rm_storageaccount_info'),
};
