import type { Provider } from '../../arm/rules.ts';

export const networkServices: Provider = { namespace: 'Microsoft.Network' };
