import { type Loaders, lazy } from '../lazy.ts';

export const gateways: Loaders = {
  ...lazy(() => import('./application-gateway.ts'), 'azure_rm_appgateway', 'azure_rm_appgateway_info'),
  ...lazy(() => import('./virtual-network-gateway.ts'), 'azure_rm_virtualnetworkgateway', 'azure_rm_virtualnetworkgateway_info'),
};
