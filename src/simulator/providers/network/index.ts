import type { Provider } from '../../arm/rules.ts';
import { virtualNetworks } from './virtual-networks.ts';

export const network: Provider = { namespace: 'Microsoft.Network', types: [virtualNetworks] };
