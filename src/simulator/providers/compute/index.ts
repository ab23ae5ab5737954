import type { Provider } from '../../arm/rules.ts';

export const compute: Provider = { namespace: 'Microsoft.Compute' };
