import type { Provider } from '../../arm/rules.ts';
import { privateDnsTypes } from './dns/private-zones.ts';
import { publicDnsRoutes, publicDnsTypes } from './dns/public-zones.ts';
import { frontDoorRoutes, frontDoorTypes } from './front-door.ts';
import { NETWORK } from './shared.ts';
import { trafficManagerRoutes, trafficManagerTypes } from './traffic-manager.ts';

/** The services built on top of networks. Those that are not standalone also follow the network provider's common rules. */
export const networkServices: Provider = {
  namespace: NETWORK,
  types: [...publicDnsTypes, ...privateDnsTypes, ...trafficManagerTypes, ...frontDoorTypes],
  routes: { ...publicDnsRoutes, ...trafficManagerRoutes, ...frontDoorRoutes },
};
