import type { Provider } from '../../arm/rules.ts';
import { webApplicationFirewallPolicies } from './application-gateway/firewall-policies.ts';
import { applicationGateways } from './application-gateway/gateways.ts';
import { bastionHosts } from './bastion.ts';
import { privateDnsTypes } from './dns/private-zones.ts';
import { publicDnsRoutes, publicDnsTypes } from './dns/public-zones.ts';
import { dnsResolverTypes } from './dns/resolvers.ts';
import { expressRouteTypes } from './express-route.ts';
import { firewallTypes } from './firewalls.ts';
import { frontDoorRoutes, frontDoorTypes } from './front-door.ts';
import { NETWORK } from './shared.ts';
import { trafficManagerRoutes, trafficManagerTypes } from './traffic-manager.ts';
import { connections } from './vpn/connections.ts';
import { vpnGatewayTypes } from './vpn/gateways.ts';
import { hubTypes } from './wan/hubs.ts';
import { wanVpnTypes } from './wan/vpn.ts';
import { watcherTypes } from './watchers.ts';

/** The services built on top of networks. Those that are not standalone also follow the network provider's common rules. */
export const networkServices: Provider = {
  namespace: NETWORK,
  types: [
    ...publicDnsTypes,
    ...privateDnsTypes,
    ...dnsResolverTypes,
    ...trafficManagerTypes,
    ...frontDoorTypes,
    applicationGateways,
    webApplicationFirewallPolicies,
    ...firewallTypes,
    bastionHosts,
    ...vpnGatewayTypes,
    connections,
    ...expressRouteTypes,
    ...hubTypes,
    ...wanVpnTypes,
    ...watcherTypes,
  ],
  routes: { ...publicDnsRoutes, ...trafficManagerRoutes, ...frontDoorRoutes },
};
