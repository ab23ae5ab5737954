import type { Provider } from '../../arm/rules.ts';

export const hybrid: Provider = { namespace: 'Microsoft.HybridCompute' };
