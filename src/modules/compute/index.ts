import { type Loaders, lazy } from '../lazy.ts';

export const compute: Loaders = {
  ...lazy(() => import('./vm/module.ts'), 'azure_rm_virtualmachine', 'azure_rm_virtualmachine_info'),
  ...lazy(() => import('./scale-set/module.ts'), 'azure_rm_virtualmachinescaleset', 'azure_rm_virtualmachinescaleset_info'),
  ...lazy(
    () => import('./scale-set/instance-modules.ts'),
    'azure_rm_virtualmachinescalesetinstance',
    'azure_rm_virtualmachinescalesetinstance_info',
    'azure_rm_virtualmachinescaleset_nic_list_facts',
  ),
};
