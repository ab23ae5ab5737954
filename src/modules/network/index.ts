import { type Loaders, lazy } from '../lazy.ts';

export const network: Loaders = {
  ...lazy(() => import('./subnet.ts'), 'azure_rm_subnet', 'azure_rm_subnet_info'),
  ...lazy(() => import('./virtual-network.ts'), 'azure_rm_virtualnetwork', 'azure_rm_virtualnetwork_info'),
};
