import { type Loaders, lazy } from '../lazy.ts';

export const network: Loaders = {
  ...lazy(
    () => import('./application-security-group.ts'),
    'azure_rm_applicationsecuritygroup',
    'azure_rm_applicationsecuritygroup_info',
  ),
  ...lazy(() => import('./load-balancer.ts'), 'azure_rm_loadbalancer', 'azure_rm_loadbalancer_info'),
  ...lazy(() => import('./nat-gateway.ts'), 'azure_rm_natgateway', 'azure_rm_natgateway_info'),
  ...lazy(() => import('./network-interface.ts'), 'azure_rm_networkinterface', 'azure_rm_networkinterface_info'),
  ...lazy(() => import('./peering.ts'), 'azure_rm_virtualnetworkpeering', 'azure_rm_virtualnetworkpeering_info'),
  ...lazy(() => import('./public-ip-address.ts'), 'azure_rm_publicipaddress', 'azure_rm_publicipaddress_info'),
  ...lazy(() => import('./route-table.ts'), 'azure_rm_routetable', 'azure_rm_routetable_info'),
  ...lazy(() => import('./route.ts'), 'azure_rm_route', 'azure_rm_route_info'),
  ...lazy(() => import('./security-group.ts'), 'azure_rm_securitygroup', 'azure_rm_securitygroup_info'),
  ...lazy(() => import('./subnet.ts'), 'azure_rm_subnet', 'azure_rm_subnet_info'),
  ...lazy(() => import('./virtual-network.ts'), 'azure_rm_virtualnetwork', 'azure_rm_virtualnetwork_info'),
};
